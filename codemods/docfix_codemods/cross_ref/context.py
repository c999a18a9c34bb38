"""What the place of a link says about it."""

import re

from docfix.api import File, Span

_ABOUT_THE_PAST = re.compile(
    r"(?i)(?:^|[/_.-])(?:change[-_]?logs?|changes|history|news|releases?|rel(?:ease)?[-_]?notes"
    r"|what[-_]?s[-_]?new|migrat\w*|upgrad\w*|deprecations?|porting|announce\w*)(?:$|[/_.\d-])"
)
_TELLS_OF_CHANGE = re.compile(
    r"(?i)\b(?:renamed|moved|removed|formerly|previously|no longer|used to be|versionchanged"
    r"|old name|replaces|was called)\b"
)


def is_about_the_past(path: str) -> bool:
    """Changelogs and migration guides name old things on purpose."""
    return not path.endswith((".py", ".pyi")) and bool(_ABOUT_THE_PAST.search(path))


def tells_of_change(file: File, span: Span) -> bool:
    """Tell whether the words around a link speak of a name that is gone."""
    start = max(file.text.rfind("\n\n", 0, span.start), span.start - 120, 0)
    end = file.text.find("\n\n", span.end, span.end + 120)
    return bool(_TELLS_OF_CHANGE.search(file.text, start, span.end + 120 if end < 0 else end))


def documented_name(file: File, span: Span) -> str:
    holders = [d for d in file.outline.definitions if d.doc and d.doc.span.covers(span)]
    return holders[0].qualified_name if holders else ""
