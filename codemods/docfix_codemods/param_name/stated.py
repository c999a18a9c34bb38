"""Whether the type, default and unit that an entry states are those of a parameter."""

# ruff: noqa: SIM905

from __future__ import annotations

import re

from docfix.api import Parameter, split_name
from docfix_codemods.param_name.claims import Claim
from docfix_codemods.param_name.signature import Subject

_FAMILIES = {
    "bool": "bool boolean flag",
    "number": "int integer float double number scalar real size uint long unsigned",
    "text": "str string text path char",
    "many": "list tuple sequence iterable array ndarray tensor set vector container arraylike",
    "mapping": "dict dictionary mapping map",
    "callable": "callable function callback",
}
FAMILY_OF = {word: family for family, words in _FAMILIES.items() for word in words.split()}
NEUTRAL = frozenset(
    "optional none or of default union const std typing like a an t shared ptr ref"
    " type typename class struct".split()
)
_SWITCH = re.compile(r"(?:whether|if (?:true|false|set)|(?:set to )?true|indicates? (?:if|wh))\b")
_OPTIONAL = re.compile(r"[,)] (?:optional|default)|\(optional")
_POINTER = re.compile(r"(?i)(?:an? |the )?pointer to\b")
_C_NUMBER = re.compile(r"(?>(?:const|unsigned|short|long|int|float|double|size_t)\b ?)++")
_HELD = re.compile(r"\w\[([^][]++)\]")
_NAMED_CLASS = re.compile(r"(?:The|An?) `+(?:\w+\.)*([A-Z][a-z]+[A-Z]\w+)`")
_NAMED_TYPEDEF = re.compile(r"(?>(?:IN|OUT|[Tt]he|[Aa]n?) )*+([a-z]++_\w+_t)\b")
_STATED_DEFAULT = re.compile(
    r"[Dd]efault(?::|s to| is) [`'\"]*+([\w.-]++)[`'\"]*+(?:$|(?<=\.) |[.)])"
)
_COUNTED = re.compile(r"\b(?:in|[Nn]umber of) (samples|frames|pixels|steps|ticks|cycles)\b")
_UNITS = {
    short: unit
    for unit, spellings in {
        "seconds": "sec secs second seconds",
        "milliseconds": "ms msec millis millisecond milliseconds",
        "microseconds": "us usec micros microsecond microseconds",
        "nanoseconds": "ns nsec nanos nanosecond nanoseconds",
        "degrees": "deg degree degrees",
        "radians": "rad radian radians",
    }.items()
    for short in spellings.split()
}


def leaves_its_unit_open(claim: Claim, parameter: Parameter) -> bool:
    """Tell whether the new name drops the only word on the unit, or contradicts the entry's."""
    old, new = (
        {_UNITS[word] for word in split_name(name)[1:][-1:] if word in _UNITS}
        for name in (claim.name.text, parameter.name)
    )
    said = {_UNITS[word] for word in split_name(claim.description) if word in _UNITS}
    said.update(_COUNTED.findall(claim.description) if new and not said else ())
    return old != new and bool(said and not new <= said if new else not said)


def states_another_default(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    texts = (claim.description, written_type(subject, claim))
    stated = next(filter(None, map(_STATED_DEFAULT.search, texts)), None)
    if not stated or not parameter.default or not _type_of(parameter.default):
        return False
    value = stated[1].rstrip(".").lower()
    try:
        return float(value) != float(parameter.default)
    except ValueError:
        return value not in parameter.default.lower()


def written_type(subject: Subject, claim: Claim) -> str:
    """Give the type in an entry, or in the `:type:` field that goes with it."""
    spans = [claim.entry.type if claim.entry else None]
    for field in subject.doc.entries:
        if field.kind == "type" and any(name.text == claim.name.text for name in field.names):
            spans.append(field.description)
    return next((subject.doc.read(span) for span in spans if span), "")


def have_one_shape(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """Tell whether both are required, and their types agree where both have one."""
    written = written_type(subject, claim)
    if written and parameter.type and not types_agree(subject, claim, parameter):
        return False
    if "template" in subject.kinds:  # Nearly all of these are required types.
        return len(claim.name.text) == 1
    if claim.is_doxygen:
        return False  # Its entries have no types, and in C all parameters are required.
    is_keyword = claim.entry is not None and claim.entry.kind == "keyword"
    return parameter.default is None and not (is_keyword or _OPTIONAL.search(written))


def types_agree(subject: Subject, claim: Claim, parameter: Parameter) -> bool | None:
    """Compare the documented type with the annotation or the default. None if either is silent."""
    written = written_type(subject, claim)
    if not written and _SWITCH.match(claim.description.lower()):
        written = "bool"
    if not written and claim.description.lower().removeprefix("the ").startswith("list of"):
        written = "list"
    if _POINTER.match(claim.description) and _C_NUMBER.fullmatch(parameter.type):
        return False
    named = _NAMED_CLASS.match(claim.description) or _NAMED_TYPEDEF.match(claim.description)
    if not written and named and parameter.type:
        return bool(re.search(rf"\b{named[1]}\b", parameter.type))
    declared = parameter.type or _type_of(parameter.default)
    words = [set(split_name(text)) - NEUTRAL for text in (written, declared)]
    families = [{FAMILY_OF[word] for word in each if word in FAMILY_OF} for each in words]
    if not all(words):
        return None
    if words[0] & words[1] or families[0] & families[1]:
        return True
    # C has no other switch than an integer, and a default of 0 says little about a type.
    if families[0] == {"bool"} and (declared == "int" or parameter.default in ("0", "1")):
        return None
    if "many" in families[0] and not parameter.type and families[1] == {"number"}:
        return None
    return False if all(families) or {"bool"} in families else None


def holds_another_type(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """Tell whether both types name what they hold, and differ in it: `list[Node]`, `list[int]`."""
    types = (written_type(subject, claim), parameter.type)
    said, held = (
        {FAMILY_OF.get(word, word) for word in split_name(found[1]) if word not in NEUTRAL}
        if (found := _HELD.search(text))
        else set()
        for text in types
    )
    return bool(said and held) and not said & held


def _type_of(default: str | None) -> str:
    if default in ("True", "False"):
        return "bool"
    if default and default[0] in "'\"":
        return "str"
    return "number" if default and default.lstrip("-.")[:1].isdigit() else ""
