"""In the workers: the words of a file's code, and the names in its text that the code lacks."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from docfix.analysis.unknown.guesses import is_compound
from docfix.analysis.unknown.messages import NamingMessage, naming_messages
from docfix.analysis.unknown.strays import Stray, strays_in
from docfix.core.model import Language, Span
from docfix.languages.cpp import lexer
from docfix.languages.known import PAGES
from docfix.languages.python.lexical import COMMENT, STRING
from docfix.project.collector import Collector
from docfix.project.file import File

_IN_WORDS = bytes(c if chr(c).isalnum() or c == ord("_") or c > 127 else 32 for c in range(256))
_PYTHON_TEXT = re.compile(f"{STRING}|{COMMENT}", re.DOTALL)
_OPENS_MESSAGE = re.compile(r"(?:\braise [\w.]++|warn(?:ing)?)\([\s(\\]*+[rfu]{0,2}\Z")
_CONTINUES = re.compile(r"\s*+[rfu]{0,2}")
_THROWN = re.compile(rf"throw [\w:]++\(\s*+((?>{lexer.QUOTED}\s*+)++)")
_ESCAPE = re.compile(r"\\[nt]")
_QUOTED = re.compile(r"`(\w++(?>\.\w++)*+)(?:\(\))?`")
_SCOPED = re.compile(r"(?<![\w:./-])[A-Za-z_]\w++(?>::[A-Za-z_]\w*+)++")
_DOTTED = re.compile(r"(?<![\w./-])[A-Za-z_]\w++(?>\.[A-Za-z_]\w*+)++")


class Parts(NamedTuple):
    """Where a file holds text for people, apart from its docs."""

    comments: list[Span]
    messages: list[Span]


class FileWords(Struct, array_like=True, gc=False):
    """Words are kept in one string, which is far quicker to load than a list.

    Attributes:
        code: Those of the code, with its strings but without its messages.
        names: What may be a name in its docs, comments and messages, and is not in its code.
        paths: The paths there, joined by `.` or `::`.
        strays: What its docstrings say of their own function or class, which that lacks.
        messages: The functions and classes that its messages name.
    """

    code: str
    names: str
    paths: str
    strays: list[Stray]
    messages: list[NamingMessage]


def words_in(text: str) -> set[str]:
    raw = text.encode("utf-8", "replace")
    return set(raw.translate(_IN_WORDS).decode().split())


@lru_cache(maxsize=4)
def parts_of(file: File) -> Parts:
    text, parts = file.text, Parts([], [])
    if file.language is Language.CPP:
        thrown = [Span(*found.span(1)) for found in _THROWN.finditer(text)]
        return Parts(list(lexer.comments(text)), thrown)
    end, in_message = 0, False
    for found in _PYTHON_TEXT.finditer(text) if file.language is Language.PYTHON else ():
        start = found.start()
        if text[start] == "#":
            parts.comments.append(Span(start, found.end()))
        elif in_message and _CONTINUES.fullmatch(text, end, start):
            parts.messages.append(Span(start, found.end()))
        else:
            in_message = " " in found[0] and _opens_message(text, max(end, start - 80), start)
            if in_message:
                parts.messages.append(Span(start, found.end()))
        end = found.end()
    return parts


def _opens_message(text: str, start: int, end: int) -> bool:
    lead = text[start:end]
    return ("raise " in lead or "warn" in lead) and bool(_OPENS_MESSAGE.search(text, start, end))


def _collect(file: File) -> FileWords:
    text, (comments, messages) = file.text, parts_of(file)
    docs = [] if file.language is Language.CPP else [place.span for place in file.doc_places]
    code, prose, done = [], [], 0
    for span in sorted([*docs, *comments, *messages]):
        code.append(text[done : span.start])
        prose.append(text[max(span.start, done) : span.end])
        done = max(done, span.end)
    own = words_in(" ".join([*code, text[done:]]))
    written = _ESCAPE.sub("  ", "\n".join(prose))
    pieces = set(written.split())
    words = words_in(" ".join(pieces)) - own
    quoted = words_in(" ".join(_QUOTED.findall(written)))
    names = {*(words & quoted), *filter(is_compound, words)}
    dotted = [] if file.language is Language.CPP else [p for p in pieces if "." in p[:-1]]
    paths = _DOTTED.findall(" ".join(dotted))
    paths += _SCOPED.findall(" ".join(piece for piece in pieces if "::" in piece))
    is_python = file.language is Language.PYTHON
    return FileWords(
        " ".join(own),
        " ".join(sorted(names)),
        " ".join(sorted(set(paths))),
        list(strays_in(file, own)) if is_python else [],
        list(naming_messages(file, messages)) if is_python else [],
    )


WORDS = Collector("words", _collect, FileWords, (Language.PYTHON, Language.CPP, *PAGES))
