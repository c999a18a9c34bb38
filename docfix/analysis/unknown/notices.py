"""What a project says itself of the names that it gave up."""

from __future__ import annotations

import re
from functools import cached_property

from docfix.analysis.docs.past import is_history
from docfix.core.model import Evidence, Span
from docfix.core.text import whole_words
from docfix.languages.known import PAGES
from docfix.project.file import File
from docfix.project.project import Project

_BECAME = re.compile(
    r"""(?:\(\))?[`'"]*+(?:[ \t]*+(?:->|=>|→)|(?<=['"])[ \t]*+[:,]
      | [^.`]{0,40}?
        (?:renamed(?:\sto|\sas)?|replaced\s(?:by|with)|in\sfavou?r\sof|is\snow(?:\scalled)?)
      | [^`]{0,30}?(?:deprecated|removed)[^`]{0,40}?\b[Uu]se
    )\s*+(?::[\w:]++:)?[`'"~]*+(?:[\w.]*\.)?(\w++)""",
    re.VERBOSE,
)
_RENAMES = re.compile(r"\b[Rr]enamed? (?:\w++ ){0,2}(?::[\w:]++:)?[`'\"~]++[\w.]*+\Z")
_TO = re.compile(r"(?:\(\))?[`'\"]++\sto\s(?::[\w:]++:)?[`'\"~]++(?:[\w.]*\.)?(\w++)")
_SIGNS = ("renamed", "replaced", "in favo", "is now", "deprecated", "removed", "→")


class Notices:
    """Get it with `project.shared(Notices)`."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def successors(self, name: str, home: File | None) -> dict[str, Evidence]:
        """Read the pages, and the tables and messages of the file that had the name."""
        texts = {**self._pages, **({home.path: home.text} if home else {})}
        return {
            new[1]: Evidence(path, Span(span.start, new.end()), f"`{name}` became `{new[1]}`")
            for path, text in texts.items()
            if name in text
            for span in whole_words(text, name)
            if (new := _BECAME.match(text, span.end) or _renamed_to(text, span))
        }

    @cached_property
    def _pages(self) -> dict[str, str]:
        texts = {path: self._project.text(path) or "" for path in self._project.sources(*PAGES)}
        return {
            path: text
            for path, text in texts.items()
            if is_history(path) or any(sign in text for sign in _SIGNS)
        }


def _renamed_to(text: str, name: Span) -> re.Match[str] | None:
    """Read "Rename `old` to `new`", where the verb comes first."""
    return _RENAMES.search(text, max(name.start - 120, 0), name.start) and _TO.match(text, name.end)
