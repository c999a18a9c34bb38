"""Where running text names something, and whether it marks the name as code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from docfix.core.model import Span
from docfix.core.text import whole_words
from docfix.markup.inline import Inline, inlines_in

# What makes a name part of an address, a file name, a flag, a pattern, a label or a variable,
# or of a longer name whose underscore is escaped.
_GOES_BACK = re.compile(r"(?:[-/\\$%=&?#@]|\w[*>}\]]|://\S*|\.\. _)\Z")
_GOES_ON = re.compile(
    r"\\_|[-/@]\w|[{<\[]\w*+[}>\]]\w|\*(?!\*)[^\w\s]|\.(?:py|pyx|[ch](?:pp)?|cc|txt|rst|md|ipynb|json|ya?ml|toml|png|html|sh|org|com|io)\b"
)
_PATH_BEFORE = re.compile(r"(?>\w++(?:\(\))?(?:\.|::|->))*+\Z")
_DECLARES_A_LABEL = re.compile(r"[\\@](?:anchor|(?:sub){0,2}section|page|defgroup)[ \t]++\Z")
_PLAIN_ROLES = frozenset({"", "code", "literal", "samp"})


class Mention(NamedTuple):
    """`before` is the path that leads to the name, with its last separator."""

    span: Span
    is_quoted: bool
    before: str


@lru_cache(maxsize=16)  # A page is asked for one name after another.
def _inlines(text: str, offset: int) -> list[Inline]:
    return list(inlines_in(text, offset))


def mentions_in(text: str, offset: int, name: str) -> Iterator[Mention]:
    """Yield the places where a text speaks of a name or a dotted path. Links are not among them."""
    inlines = _inlines(text, offset) if name in text else []
    for place in whole_words(text, name):
        span = Span(offset + place.start, offset + place.end)
        line = text[text.rfind("\n", 0, place.start) + 1 : place.start].rpartition(" ")[2]
        path = next(found for n in range(len(line) + 1) if (found := _PATH_BEFORE.match(line, n)))
        if _DECLARES_A_LABEL.search(text, max(place.start - 20, 0), place.start):
            continue
        if _GOES_BACK.search(line[: path.start()]) or _GOES_ON.match(text, place.end):
            continue
        inline = next((each for each in inlines if each.span.covers(span)), None)
        if inline is None or inline.kind == "emphasis":
            yield Mention(span, text.startswith("()", place.end), path[0])
        elif inline.kind in ("code", "backticks", "role") and inline.role in _PLAIN_ROLES:
            is_alone = inline.text.lstrip("~").partition("(")[0].startswith(path[0] + name)
            yield Mention(span, is_alone and " " not in inline.text.partition("(")[0], path[0])
