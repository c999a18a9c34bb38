"""Where the code keeps a default. Nothing here knows what the docs claim."""

from __future__ import annotations

import re
from typing import NamedTuple

from docfix.api import Definition, Doubt, File, Language, Span, split_name
from docfix.api.code import Signature
from docfix_codemods.default_value.options import option_default

_FIELD = re.compile(r"[\w.]*\b(?:[fF]ield|ib|attrib)\((?:[^()]*?\bdefault *= *([^,()]+)[,)])?")
_RECORD = re.compile(r"dataclass|\battrs?\.|\bdefine\b|\bfrozen\b|NamedTuple|BaseModel|Struct")
_OTHER_BRANCH = re.compile(r"\n *+# *+el(?:se|if)\b")
_COMPUTED = re.compile(r"\bself\.(\w++) (?:[-+*/]=|= (?:not |[^\n#]{0,200}?[\w)] ?[-+*/] ?[\w(]))")
_MAX_LINE = 200


class Held(NamedTuple):
    """A default as the code has it. `holder` is the function or class in `file`.

    `basis` names the evidence where the place of the default says more than its value does.
    """

    file: File
    holder: Definition
    default: str
    span: Span
    doubts: tuple[Doubt, ...] = ()
    basis: str = ""

    def doubted(self, reason: str, span: Span | None = None) -> Held:
        doubt = Doubt(self.file.path, span or self.span, reason, "set-elsewhere")
        return self._replace(doubts=(*self.doubts, doubt))


def inherits(file: File, definition: Definition) -> bool:
    is_derived = file.language is Language.PYTHON and bool(definition.bases)
    return is_derived and _constructor(file, definition) is definition


def _constructor(file: File, definition: Definition) -> Definition:
    """Give a class's own constructor, or else the definition itself."""
    members = file.members(definition) if definition.kind == "class" else {}
    return (members.get("__init__") or members.get("__new__") or [definition])[-1]


def held_by(
    file: File, definition: Definition, name: str, inherited: Signature | None = None
) -> Held | None:
    if inherited and name not in file.members(definition) and (taken := inherited.taking(name)):
        held = held_by(taken[0].file, taken[0].definition, name)
        return held and held.doubted("it is inherited, and the subclass may set it in another way")
    if definition.kind == "variable":
        owner = file.parent(definition)
        return _field(file, owner, name) if owner and owner.kind == "class" else None
    function = _constructor(file, definition)
    if function.kind == "class":
        return _field(file, function, name)
    held = _parameter(file, function, name)
    decorators = " ".join(function.decorators)
    if held and ("default" in decorators or name in re.findall(r"\w+", decorators)):
        return held.doubted("a decorator may supply the value", function.name_span)
    if held and _is_a_setter(function):
        return held.doubted("a setter's docs may give the state before any call")
    end = function.body.start if function.body else function.span.end
    if held and _OTHER_BRANCH.search(file.text, function.span.start, end):
        return held.doubted("another branch of `#if` may give another default")
    return held


def _is_a_setter(function: Definition) -> bool:
    taken = [each for each in function.parameters or () if each.name != "self"]
    return len(taken) == 1 and split_name(function.name)[:1] in (("set",), ("enable",))


def _parameter(file: File, function: Definition, name: str) -> Held | None:
    for parameter in function.parameters or ():
        if parameter.name == name:
            default = parameter.default
            return None if default is None else Held(file, function, default, parameter.span)
    span = option_default(file, function, name)
    return Held(file, function, file.read(span), span, basis="keyword-option") if span else None


def _field(file: File, owner: Definition, name: str) -> Held | None:
    fields = file.members(owner).get(name, [])
    if len(fields) != 1 or fields[0].kind != "variable" or fields[0].body is None:
        return None
    default, span = file.read(fields[0].body), fields[0].name_span
    if file.language is Language.CPP:
        held = Held(file, owner, default.strip("{} "), span)
        return held.doubted("a constructor may give the member another value")
    if call := _FIELD.match(default):
        default = (call[1] or "").strip()
    held = Held(file, owner, default, span)
    is_record = _RECORD.search(" ".join((*owner.decorators, *owner.bases)))
    return held if is_record else held.doubted("an instance may be given another value")


def worked_out(held: Held, name: str) -> Span | None:
    """Find where a constructor computes the attribute of a parameter's name."""
    body = held.holder.body if held.holder.kind == "function" else None
    stores = _COMPUTED.finditer(held.file.text, body.start, body.end) if body else ()
    return next((Span(*each.span()) for each in stores if each[1] == name), None)


def assignments(held: Held, name: str) -> list[tuple[str, Span]]:
    """Give what the body assigns to a parameter or falls back on with `or`, and its line."""
    holder = held.holder
    if holder.body is None or holder.kind != "function":
        return []
    at = max(holder.body.start, holder.doc.span.end if holder.doc else 0)
    word = re.escape(name)
    assignment = re.compile(
        rf"(?:^\s*|[:;)] +){word} = (.*)|\b{word} (?:or|else|\?) (.*)|= (.*) if .*\b{word}\b"
    )
    found = []
    for line in held.file.text[at : holder.body.end].split("\n"):
        # The line that reads an option is what gives its default.
        if name in line and not at <= held.span.start <= at + len(line):
            span = Span(at + len(line) - len(line.lstrip()), at + len(line))
            found += [("".join(groups), span) for groups in assignment.findall(line[:_MAX_LINE])]
        at += len(line) + 1
    return found
