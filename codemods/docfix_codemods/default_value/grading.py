"""What a corrected default rests on, and what speaks against the defect itself."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Doubt, Grades, Language, Parameter, Safety, edit_distance, split_name
from docfix_codemods.default_value.suspects import Statement, Suspect
from docfix_codemods.default_value.values import Value, read_value

GRADES = Grades(
    {
        "number": Safety.SAFE,
        "flag": Safety.SAFE,
        "word": Safety.SAFE,
        "string": Safety.UNSAFE,
        "zero": Safety.UNSAFE,
        "short-form": Safety.CHOICE,
        "marker": Safety.CHOICE,
        "rescaled": Safety.UNSAFE,
        "expression": Safety.UNSAFE,
        "member": Safety.UNSAFE,
        "other-kind": Safety.UNSAFE,
        "keyword-option": Safety.UNSAFE,
        "told-in-words": Safety.CHOICE,
        "slip-in-code": Safety.CHOICE,
    }
)
_WORD = re.compile(r"[A-Za-z][\w-]*")
_OPEN_CHOICES = frozenset({"none", "infer", "detect", "unknown", "undefined", "unspecified"})


def basis_of(written: str, real: Value, language: Language) -> str:
    stated = read_value(written)
    if stated is None or stated.kind != real.kind:
        return "other-kind"
    if real.kind == "number":
        is_zero = real.text == "0" and language is Language.PYTHON  # Its marker is `None`.
        return "zero" if is_zero else _of_numbers(stated, real)
    if real.kind == "string":
        return _of_strings(stated.text.lower(), real.text.lower())
    return "flag" if real.kind == "bool" else "member"


def _of_numbers(stated: Value, real: Value) -> str:
    if real.number < 0 or real.text == "0":
        return "marker"  # These often mean "work it out".
    ratio = round(stated.number / real.number, 6) if real.number else 0
    is_percent = (ratio == 100 and real.number < 1) or (
        ratio == 0.01 and stated.number < 1 < real.number
    )
    if is_percent or ratio == 1000 or (ratio == 0.001 and real.number >= 1):
        return "rescaled"
    return "expression" if re.search(r"[*<( ]|\d[-+/]", real.text) else "number"


def _of_strings(stated: str, real: str) -> str:
    """Codes, paths and formats have many spellings, and a part of a word may be short for it."""
    if real in _OPEN_CHOICES:
        return "marker"
    if not (_WORD.fullmatch(stated) and _WORD.fullmatch(real)):
        return "string"
    short, long = sorted((stated, real), key=len)
    if short in long or short == "".join(word[0] for word in split_name(long)):
        return "short-form"
    if any(map(str.isdigit, stated + real)):  # `l1` is not `l2`, but `float64` may be `double`.
        return "word" if re.sub(r"\d", "", stated) == re.sub(r"\d", "", real) else "string"
    is_respelt = long.isalpha() and len(long) > 3 and edit_distance(stated, real, 1) == 1
    return "string" if is_respelt else "word"


def doubts_of_defect(path: str, suspect: Suspect, wrong: list[Statement]) -> Iterator[Doubt]:
    """Yield the reasons why the docs may be right after all."""
    held = suspect.held
    yield from held.doubts
    # In "Ignored without `shuffle` (default: False)", the default may be that of `shuffle`.
    named = set(re.findall(r"\w+", suspect.prose)) - set(suspect.described.names)
    stated = {each.written for each in wrong} - {"None"}  # That is too common to tell.
    for other in held.holder.parameters or ():
        if other.name in named and other.default in stated:
            note = f"the entry names `{other.name}`, which has the stated default"
            yield Doubt(held.file.path, other.span, note, "of-another")
        if other.name != suspect.name and _code_looks_wrong(suspect, other, wrong[0].written):
            note = f"beside that of `{other.name}`, the default in the code looks like the mistake"
            yield Doubt(held.file.path, other.span, note, "code-in-doubt")
    for each in wrong:
        if each.standing == "qualified":
            yield Doubt(path, each.span, "this is part of a longer sentence", "in-a-sentence")
        if each.written.strip("'\"").lower() != wrong[0].written.strip("'\"").lower():
            yield Doubt(path, each.span, "the entry states several defaults", "of-another")


def exchanged(suspect: Suspect, beside: list[Suspect]) -> Iterator[Doubt]:
    """Where two numbers have changed places, the code is as likely the wrong side as the docs."""

    def values(each: Suspect) -> list[float]:
        written = (each.held.default, *(statement.written for statement in each.statements[:1]))
        return [v.number for v in map(read_value, written) if v and v.kind == "number"]

    ours = values(suspect)
    for other in beside if len(set(ours)) == 2 else ():
        if values(other) == ours[::-1]:
            note = f"it and `{other.name}` have each other's documented default"
            yield Doubt(other.held.file.path, other.held.span, note, "code-in-doubt")


def _code_looks_wrong(suspect: Suspect, other: Parameter, written: str) -> bool:
    """Limits that are exchanged, or a neighbour's string where the docs' one fits the name."""
    name, real = suspect.name, read_value(suspect.held.default)
    stated, theirs = read_value(written), read_value(other.default or "")
    if not (real and stated and theirs and real.kind == stated.kind == theirs.kind):
        return False
    if real.kind == "number":
        is_below = other.name == name.replace("max", "min") and real.number < theirs.number
        is_above = other.name == name.replace("min", "max") and real.number > theirs.number
        return stated.number == theirs.number and (is_below or is_above)
    telling = tuple(set(split_name(stated.text)) - set(split_name(real.text)))
    fits_name = name.startswith(telling) or name.endswith(telling)
    return real.kind == "string" and theirs.text == real.text and fits_name
