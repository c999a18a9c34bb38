"""One file's docs, with the indexes that are built only when a suspect needs them."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from itertools import groupby

from docfix.api import Definition, File

from .english import singular
from .mentions import Words, forms_of, words_of
from .passages import Passage, passages_of

# Enough of a definition to see what it works with. A class may be as long as its file.
_CODE_LENGTH = 4000


class Docs:
    def __init__(self, file: File) -> None:
        self.file = file
        self.passages = passages_of(file)
        self._by_owner = {
            index: list(group) for index, group in groupby(self.passages, lambda p: p.owner.index)
        }

    def of(self, owner: Definition) -> list[Passage]:
        return self._by_owner[owner.index]

    def summary(self, owner: Definition) -> str:
        first = self.of(owner)[0]
        return first.text if first.slot == "summary" else ""

    def code(self, owner: Definition) -> str:
        """Give a definition's source without its own docs."""
        text, (start, end) = self.file.text, (owner.span.start, owner.span.end)
        if owner.doc and owner.span.covers(owner.doc.span):
            after = owner.doc.span.end
            return text[start : owner.doc.span.start] + text[after : min(end, after + _CODE_LENGTH)]
        return text[start : min(end, start + _CODE_LENGTH)]

    def context(self, owner: Definition) -> Words:
        """Give the words of a definition's name and class, and of the bases of both."""
        parent = self.file.parent(owner)
        around = (parent.name, *parent.bases) if parent and parent.kind == "class" else ()
        return words_of(" ".join((owner.name, *owner.bases, *around)))

    @cached_property
    def sentences(self) -> dict[str, list[Passage]]:
        """Every sentence of the file, with its copies."""
        found = defaultdict(list)
        for passage in self.passages:
            for sentence in passage.sentences():
                found[sentence.key].append(sentence)
        return dict(found)

    def is_common(self, word: str) -> bool:
        """Tell whether several different sentences use a word about things not named for it."""
        return self._free_uses.get(singular(word), 0) > 2

    @cached_property
    def _free_uses(self) -> dict[str, int]:
        uses: dict[str, int] = defaultdict(int)
        for copies in self.sentences.values():
            named = {singular(w) for c in copies for w in words_of(f"{c.owner.name} {c.parameter}")}
            for word in set(map(singular, words_of(copies[0].text))) - named:
                uses[word] += 1
        return uses

    def filled_in_alike(self, sentence: Passage) -> list[Passage]:
        """Give the sentences that read the same but for the name of what they describe."""
        return self._templates[_template(sentence)]

    @cached_property
    def _templates(self) -> dict[Words, list[Passage]]:
        found = defaultdict(list)
        for copies in self.sentences.values():
            for sentence in copies:
                found[_template(sentence)].append(sentence)
        return found


def _template(sentence: Passage) -> Words:
    name = words_of(sentence.owner.name)
    own = {"".join(name)}.union(*map(forms_of, name))
    blanked = ("" if word in own else word for word in words_of(sentence.text))
    return tuple(word for word, _ in groupby(blanked))
