"""What a C or C++ file offers to other languages, read from its text without a parse."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter

from msgspec import Struct

from docfix.api import Collector, File, Language, Span, split_name
from docfix.api.brackets import bracketed, in_comment, skip_gap

from .heads import definition_heads
from .preference import last_word

# A name, and the offset of its first character.
Mention = tuple[str, int]

_ARGUMENT = re.compile(r'"([A-Za-z_][\w.]*+)(?:"(?=\s*+([,)\]]))|: [^"\n]*+"(?=\s*+\)))')
_CARRIER = re.compile(r"(?:\(\s*+\w++\s*+,|\w\[|(?:\.|->)\w++(?:<[^;\"()]*>)?\()\s*+$")
_FILE_LEVEL_MACRO = re.compile(r"\n([A-Z][A-Z0-9]*+_[A-Z0-9_]++)[ \t]*+\(")
_CHAINED = re.compile(r"\.\s*+\w++[^;(){}]{0,200}+\(")
_CLASS = re.compile(r"\n(?:class|struct) (\w++)[^;{}()]{0,300}+\{")
_NAME = re.compile(r'(\w++)|"([\w.:-]++)"')
_OPEN_ENDED = re.compile(r'"([A-Za-z_]\w*+\.[\w.]*+)(?<=[._])"')
_MACRO_WORDS = re.compile(r"_(?:REGISTER|DEF|BIND|EXPORT)\w{0,60}+\(([^()]*+)")
_PASTING_MACRO = re.compile(r'define[ \t]++(\w++)\((?:\\\r?\n|.)*?[._]"\s*+#')
_EXTENSION = re.compile(r"_MODULE\(\s*+(\w++)\s*+,\s*+\w++\s*+[,)]")
_EXPORTED = re.compile(r"\s*+extern\b|\s*+[A-Z]{2,}+_[A-Z_]++\s++\w++[\s*]++\w")
_REGISTERING = frozenset({"def", "register", "export", "impl"})


class Reader(Struct, array_like=True):
    """Something that other code reaches by one of `names`, and the keys that it reads."""

    names: list[str]
    keys: list[Mention]
    body: Span | None = None  # That of a function; an operator has its whole file.


class Native(Struct, array_like=True):
    """One file's side of the boundary.

    Attributes:
        registered: The strings under which it registers something.
        prefixes: Strings that are completed at compile or run time, as in `"op." #name`.
        pasted: The words that registering macros are given, and may complete a prefix with.
        modules: The extension modules that it defines.
    """

    readers: list[Reader]
    registered: list[Mention]
    prefixes: list[str]
    pasted: set[str]
    modules: list[str]


def _collect(file: File) -> Native | None:
    text = file.text
    keys: list[Mention] = []
    registered: list[Mention] = []
    for found in _ARGUMENT.finditer(text):
        before = _text_before(text, found.start()).rstrip()
        if not before.endswith(("(", "[", ",")) or in_comment(text, found.start()):
            continue
        mention = (found[1], found.start(1))
        if before[-1] == "(" and _registers(_callee(before[:-1].rstrip()), found[1]):
            registered.append(mention)
        elif "." not in found[1]:
            keys.append(mention)
    readers = [*_operators(file, keys), *_exported_functions(file, keys)] if keys else []
    prefixes = sorted(set(_OPEN_ENDED.findall(text)))
    modules = _EXTENSION.findall(text)
    given = _MACRO_WORDS.findall(text)
    for macro in _PASTING_MACRO.findall(text) if prefixes else ():
        given += re.findall(rf"\b{macro}\(([^()]*+)", text)
    pasted = set(re.findall(r"[\w.]+", " ".join(given)))
    if readers or registered or prefixes or pasted or modules:
        return Native(readers, registered, prefixes, pasted, modules)
    return None


NATIVE = Collector("name-drift.native", _collect, Native, (Language.CPP,))


def _text_before(text: str, offset: int) -> str:
    return text[max(offset - 90, 0) : offset]


def _callee(before: str) -> str:
    return last_word(before.rpartition("<")[0] if before.endswith(">") else before)


def _registers(callee: str, name: str) -> bool:
    return not _REGISTERING.isdisjoint(split_name(callee)) or ("." in name and callee.isupper())


def _operators(file: File, keys: list[Mention]) -> Iterator[Reader]:
    """A macro at file level, such as `ANY_MACRO(name, Class);`, speaks for its whole file.

    Where there are several, the keys in one, in the classes that it names, and in the calls that
    are chained to it are its own.
    """
    registrations = list(_registrations(file.text))
    names = sorted({name for name, _, _ in registrations})
    if len(names) == 1:
        yield Reader(names, [key for key in keys if key[0] != names[0]])
    elif names:
        blocks = _blocks(file, {word for _, words, _ in registrations for word in words})
        taken: set[Mention] = set()
        for name, words, chain in registrations:
            spans = [chain, *(span for word in words for span in blocks.get(word, ()))]
            if own := [key for span in spans for key in _within(keys, span)]:
                taken.update(own)
                yield Reader([name], own)
        if common := [key for key in keys if key not in taken]:
            yield Reader(names, common)


def _blocks(file: File, classes: set[str]) -> dict[str, list[Span]]:
    """Find the bodies of some classes, and of their methods that are defined outside them."""
    openings = [(found[1], found.end()) for found in _CLASS.finditer(file.text)]
    openings += [(head.owner, head.end) for head in definition_heads(file)]
    blocks: dict[str, list[Span]] = {}
    end = 0
    for name, start in sorted(openings, key=itemgetter(1)):
        if name in classes and start > end and file.text[start - 1] == "{":
            _, end = bracketed(file.text, start - 1)
            blocks.setdefault(name, []).append(Span(start, end))
    return blocks


def _registrations(text: str) -> Iterator[tuple[str, list[str], Span]]:
    """Yield the name that each macro is given, its other words, and its span with its chain."""
    end = 0
    for macro in _FILE_LEVEL_MACRO.finditer("\n" + text):
        if macro.start() < end:
            continue
        arguments, start = bracketed(text, macro.end() - 2)
        end = start
        while link := _CHAINED.match(text, skip_gap(text, end)):
            _, end = bracketed(text, link.end() - 1)
        if text.startswith("{", skip_gap(text, end)) and len(arguments) > 1:
            continue  # A test case, or a module.
        spelt = [_NAME.fullmatch(text, part.start, part.end) for part in arguments[:2]]
        name = next((n for n in spelt if n and n[2]), spelt[0] if spelt else None)
        if name and (name[2] or len(arguments) > 1 or end > start):
            words = re.findall(r"\w+", text[arguments[0].end : start])
            yield name[1] or name[2], words, Span(arguments[0].end, end)


def _within(keys: list[Mention], span: Span) -> list[Mention]:
    start, end = (bisect_left(keys, at, key=itemgetter(1)) for at in (span.start, span.end))
    return keys[start:end]


def _exported_functions(file: File, keys: list[Mention]) -> Iterator[Reader]:
    """A function with C linkage reads keys out of an argument: `get(config, "key")`."""
    text = file.text
    all_exported = file.path.endswith(".c") or 'extern "C" {' in text
    end = 0
    for head in definition_heads(file):
        if head.offset < end or head.owner or "static" in head.lead:
            continue
        if not all_exported and not _EXPORTED.match(head.lead):
            continue
        _, end = bracketed(text, head.end - 1) if text[head.end - 1] == "{" else ((), head.end)
        inside = _within(keys, Span(head.end, end))
        if read := [key for key in inside if _CARRIER.search(_text_before(text, key[1] - 1))]:
            yield Reader([head.name], read, Span(head.end, end))
