"""The pieces of a file's docs, each with the thing that it describes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from docfix.api import Definition, Doc, File, Span

from .mentions import Mention

Slot = Literal["summary", "parameter", "return", "details"]

MAX_LENGTH = 1000
_PARAGRAPH_END = re.compile(r"\n[ \t]*+\n")
_SENTENCE_END = re.compile(r"\.\s++(?=[A-Z])")
# Examples and lists of references name other things on purpose.
_END_OF_PROSE = re.compile(r">>>|::\n|\.\. |[\\@](?:code|sa|see)|```|See [Aa]lso|Example|Reference")


@dataclass(slots=True, eq=False)
class Passage:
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
        """The text, however it is wrapped and capitalised."""
        return " ".join(self.text.lower().split()).rstrip(".")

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
        breaks = [end.span() for end in _SENTENCE_END.finditer(text)] if "." in text[:-1] else []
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


def passages_of(file: File) -> list[Passage]:
    found = (p for owner, doc in file.documented() for p in _passages(owner, doc))
    return [passage for passage in found if 0 < len(passage.text) <= MAX_LENGTH]


def _passages(owner: Definition, doc: Doc) -> Iterator[Passage]:
    if not owner.name.isascii():
        return
    yield Passage(owner, "summary", doc.summary.start, doc.read(doc.summary))
    for entry in doc.entries:
        span = entry.description
        if entry.kind == "return":
            yield Passage(owner, "return", span.start, doc.read(span))
        elif entry.kind != "type" and len(entry.names) == 1:
            yield Passage(owner, "parameter", span.start, doc.read(span), entry.names[0].text)
    end = doc.entries[0].span.start if doc.entries else doc.span.end
    if end - doc.summary.end > 50:
        yield from _details(owner, doc, Span(doc.summary.end, end))


def _details(owner: Definition, doc: Doc, span: Span) -> Iterator[Passage]:
    text = doc.read(span)
    if end := _END_OF_PROSE.search(text):
        text = text[: end.start()]
    done = 0
    for paragraph in _PARAGRAPH_END.split(text):
        prose = paragraph.strip()
        done = text.find(prose, done)
        if len(prose) > 25 and "---" not in prose:
            yield Passage(owner, "details", span.start + done, prose)
        done += len(prose)
