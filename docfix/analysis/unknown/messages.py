"""In the workers: the messages that name a function or class, and whether it is their own."""

from __future__ import annotations

import builtins
import re
import zlib
from collections.abc import Iterable, Iterator

from msgspec import Struct

from docfix.analysis.around import definitions_around
from docfix.core.facts import Definition
from docfix.core.model import Span
from docfix.project.file import File
from docfix.words.splitting import split_name

_NAME = re.compile(r"\b(?:[A-Z]++[a-z\d]++[A-Z]\w*+|[A-Z]{3}[a-z]\w++|(?<!\.)[a-z]\w++(?=\(\)))")
_AS_SUBJECT = re.compile(
    r"(?:\.(\w++))?\(\)[`']*+(?::| (?:requires|needs|expects|takes|only|does|can|(?:is )?not)\b)"
)
_CALLED = re.compile(r"(?:\.\w++)?\(\)")
_FEWEST_SPACES = 2  # A shorter text is the same in two places by chance.


class NamingMessage(Struct, array_like=True, gc=False):
    """A name in one string of a message.

    Attributes:
        digest: The same for the same text.
        speaker: The index of the function, or for a capitalised name the class, that holds it.
        is_own: It is the speaker's name.
        is_clipped: The message is about it, and the speaker's name is that and more.
    """

    name: str
    span: Span
    digest: int
    speaker: int
    is_own: bool
    is_clipped: bool


def naming_messages(file: File, messages: Iterable[Span]) -> Iterator[NamingMessage]:
    for message in messages:
        text = file.read(message)[1:-1].strip()
        if text.count(" ") < _FEWEST_SPACES:
            continue
        for found in _NAME.finditer(file.text, message.start, message.end):
            name, span = found[0], Span(*found.span())
            # Further on in a sentence, a class is most often one that the speaker works with.
            if not text.lstrip("`'").startswith(name) and not _CALLED.match(file.text, span.end):
                continue
            around = [each for each in definitions_around(file, span) if each.kind != "variable"]
            kind = "class" if name[0].isupper() else "function"
            speaker = next((each for each in reversed(around) if each.kind == kind), None)
            if speaker and not speaker.name.startswith("_") and not hasattr(builtins, name):
                digest = zlib.crc32(text.encode("utf-8", "replace"))
                is_clipped = _is_clipped(file, span, speaker, around[0])
                yield NamingMessage(
                    name, span, digest, speaker.index, name == speaker.name, is_clipped
                )


def _is_clipped(file: File, span: Span, speaker: Definition, innermost: Definition) -> bool:
    subject = _AS_SUBJECT.match(file.text, span.end)
    if not subject or subject[1] != (innermost.name if speaker.kind == "class" else None):
        return False
    return set(split_name(file.read(span))) < set(split_name(speaker.name))
