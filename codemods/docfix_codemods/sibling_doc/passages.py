"""The pieces of a file's docs, each with the thing that it describes."""

from __future__ import annotations

import re
from typing import Literal

from msgspec import Struct

from docfix.api import Definition, Doc, Span

from .mentions import Mention

Slot = Literal["summary", "parameter", "return", "details"]

MAX_LENGTH = 1000
_PARAGRAPH_END = re.compile(r"\n[ \t]*+\n")
_SENTENCE_END = re.compile(r"\.\s++(?=[A-Z])")
# Examples and lists of references name other things on purpose.
_END_OF_PROSE = re.compile(r">>>|::\n|\.\. |[\\@](?:code|sa|see)|```|See [Aa]lso|Example|Reference")


class Passage(Struct, eq=False, gc=False):
    """A summary, a description or a later paragraph. `text` starts at `start` in the file."""

    owner: Definition
    slot: Slot
    start: int
    text: str
    parameter: str = ""
    paragraph: Passage | None = None

    @property
    def whole(self) -> Passage:
        """The passage itself, or the one that it is a sentence of."""
        return self.paragraph or self

    @property
    def is_opening(self) -> bool:
        return self.slot != "details" and self.start == self.whole.start

    @property
    def key(self) -> str:
        return key_of(self.text)

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))

    @property
    def label(self) -> str:
        """Name the passage in a message."""
        part = {
            "summary": "the summary",
            "parameter": f"the description of `{self.parameter}`",
            "return": "the description of the result",
            "details": "the text",
        }[self.slot]
        return f"{part} {'of' if self.slot in ('summary', 'details') else 'in'} `{self.owner.name}`"

    def span_of(self, mention: Mention) -> Span:
        return Span(self.start + mention.start, self.start + mention.end)

    def sentences(self) -> list[Passage]:
        """A closing remark in brackets stands apart, as it is often added to one copy only."""
        text = self.text
        if "." not in text[:-1] and not text.endswith((")", ").")):
            return [self]
        breaks = [end.span() for end in _SENTENCE_END.finditer(text)]
        if text.endswith((")", ").")):
            remark = text.rfind(" (", breaks[-1][1] if breaks else 0)
            breaks += [(remark, remark + 1)] if remark > 0 else []
        if not breaks:
            return [self]
        starts = [0, *(end for _, end in breaks)]
        return list(map(self._part, starts, [*(start for start, _ in breaks), len(text)]))

    def _part(self, start: int, end: int) -> Passage:
        text = self.text[start:end]
        return Passage(self.owner, self.slot, self.start + start, text, self.parameter, self)


def key_of(text: str) -> str:
    """Give a text, however it is wrapped and capitalised."""
    return " ".join(text.lower().split()).rstrip(".")


def passages_of(owner: Definition, doc: Doc) -> list[Passage]:
    if not owner.name.isascii():
        return []
    # This runs for every entry in a project, so it slices the text itself.
    text, base, summary = doc.text, doc.span.start, doc.summary
    found = []
    if 0 < summary.end - summary.start <= MAX_LENGTH:
        found.append(Passage(owner, "summary", summary.start, doc.read(summary)))
    for entry in doc.entries:
        start = entry.description.start
        said = text[start - base : entry.description.end - base]
        if not 0 < len(said) <= MAX_LENGTH:
            continue
        if entry.kind == "return":
            found.append(Passage(owner, "return", start, said))
        elif entry.kind != "type" and len(entry.names) == 1:
            found.append(Passage(owner, "parameter", start, said, entry.names[0].text))
    end = doc.entries[0].span.start if doc.entries else doc.span.end
    if end - summary.end > 50:
        found += _details(owner, summary.end, text[summary.end - base : end - base])
    return found


def _details(owner: Definition, start: int, text: str) -> list[Passage]:
    if end := _END_OF_PROSE.search(text):
        text = text[: end.start()]
    found = []
    done = 0
    for paragraph in _PARAGRAPH_END.split(text):
        prose = paragraph.strip()
        done = text.find(prose, done)
        if 25 < len(prose) <= MAX_LENGTH and "---" not in prose:
            found.append(Passage(owner, "details", start + done, prose))
        done += len(prose)
    return found
