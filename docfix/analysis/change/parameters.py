"""What became of the parameters of a function that is still there."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from docfix.analysis.change.things import TOKEN, Thing
from docfix.core.facts import Definition, Parameter
from docfix.project.file import File
from docfix.words.contrast import are_opposed
from docfix.words.likeness import Likeness, likeness
from docfix.words.splitting import split_name

_OPERATORS = frozenset(".*/+-")


@dataclass(frozen=True)
class ParameterFate:
    """A parameter that was renamed, removed or given another default.

    `file` and `function` are as they are now. `new` is None if it was removed.
    """

    was: Thing
    file: File
    function: Definition
    old: Parameter
    new: Parameter | None
    is_proven: bool = True

    @property
    def is_renamed(self) -> bool:
        return self.new is not None and self.new.name != self.old.name


def parameter_fates(old: Thing, new: Thing) -> Iterator[ParameterFate]:
    """Overloads are compared in order, and not at all if their number has changed."""
    if len(old.places) != len(new.places):
        return
    for (_, was), (file, now) in zip(old.places, new.places, strict=True):
        if was.parameters is None or now.parameters is None:
            continue
        before, after = (
            {p.name: p for p in each.parameters or () if p.name} for each in (was, now)
        )
        fresh = {slot: p for p, slot in _slots(now.parameters, before)}
        for name in before.keys() & after.keys():
            if not is_same_default(before[name].default, _value(file, after[name], before[name])):
                yield ParameterFate(old, file, now, before[name], after[name])
        for each, slot in _slots(was.parameters, after):
            heir = fresh.get(slot)
            is_proven = _is_the_same(old, new, each, heir) if heir else None
            if heir is None or is_proven is None:
                yield ParameterFate(old, file, now, each, None)
            else:
                is_proven = is_proven and not are_opposed(each.name, heir.name)
                yield ParameterFate(old, file, now, each, heir, is_proven)


def is_only_passed_on(fate: ParameterFate) -> bool:
    """`color=color` that became `style=style` may as well pass another thing on."""
    if fate.new is None or likeness(fate.old.name, fate.new.name):
        return False
    sides = (fate.old.name, fate.was.source), (fate.new.name, fate.file.read(fate.function.span))
    return all(re.search(rf"\b{name}={name}\b", source) for name, source in sides)


def is_same_default(one: str | None, two: str | None) -> bool:
    """A formatter changes quotes, and no value."""
    return (one or "").replace('"', "'") == (two or "").replace('"', "'")


def _value(file: File, now: Parameter, was: Parameter) -> str | None:
    """A default that was only moved into a constant has not changed."""
    if now.default == was.default:
        return now.default
    bound = file.members(None).get(now.default or "", ())
    body = bound[0].body if len(bound) == 1 and bound[0].kind in ("variable", "macro") else None
    return file.read(body).strip() if body else now.default


def _slots(
    parameters: Sequence[Parameter], other: dict[str, Parameter]
) -> Iterator[tuple[Parameter, tuple[str, int]]]:
    """Yield those that only one side has, with how far each is behind one that both have."""
    anchor, distance = "", 0
    for each in parameters:
        anchor, distance = (each.name, 0) if each.name in other else (anchor, distance + 1)
        if distance and each.name:
            yield each, (anchor, distance)


def _is_the_same(old: Thing, new: Thing, one: Parameter, two: Parameter) -> bool | None:
    """Give True if the code shows it, False if it is likely, and None if nothing speaks for it."""
    if one.kind.startswith("var") != two.kind.startswith("var"):
        return None
    same_type = one.type == two.type or not (one.type and two.type)
    same_default = is_same_default(one.default, two.default)
    if not (same_type or same_default):
        return None
    is_related = likeness(one.name, two.name) >= Likeness.RELATED
    before, after = _uses(old, one.name), _uses(new, two.name)
    if not before and not after:
        is_like = same_type and same_default
        is_all = [t for t in old.code if t != one.name] == [t for t in new.code if t != two.name]
        # A declaration shows no use, so one `int` may as well have given way to another.
        is_used = old.code.count(one.name) > len(old.places)  # As by a member's initialiser.
        return (is_all and (is_used or _is_respelt(one.name, two.name))) if is_like else None
    if before == after:
        same_sense = _kind(one) == _kind(two) and not _is_rescaled(one, two)
        # One use has too little shape to tell, unless the code around it stayed as well.
        is_told = len(before) > 1 or is_related or _around(old, one) == _around(new, two)
        return same_type and (same_default or same_sense) and is_told
    alike = SequenceMatcher(None, before[:200], after[:200], autojunk=False).ratio()
    if alike >= 0.8 and same_type and same_default:
        return len(before) > 2
    return False if alike >= 0.5 or (is_related and same_type and same_default) else None


def _is_respelt(one: str, two: str) -> bool:
    """Tell the same words in another style or length. One more word may change the sense."""
    alike, has_as_many = likeness(one, two), len(split_name(one)) == len(split_name(two))
    return alike is Likeness.SAME or (alike >= Likeness.SHORT and has_as_many)


def _kind(parameter: Parameter) -> str:
    """A flag that flips with its name, or turns into a string, has as a rule another sense."""
    default = (parameter.default or "").lower()
    return "string" if default.endswith(("'", '"')) else default if default == "true" else ""


def _around(thing: Thing, parameter: Parameter) -> tuple[str | int, ...]:
    """Give the tokens that follow the last use of a parameter."""
    # The code lacks the function's own name, which a setter's parameter may share.
    uses = [at for at, token in enumerate(thing.code) if token == parameter.name]
    return thing.shape[uses[-1] + 1 : uses[-1] + 3] if uses else ()


def _is_rescaled(one: Parameter, two: Parameter) -> bool:
    """A number that changes tenfold with its name has as a rule another unit."""
    try:
        low, high = sorted(float(each.default or "") for each in (one, two))
    except ValueError:
        return False
    return 0 < 10 * low <= high


def _uses(thing: Thing, name: str) -> list[tuple[str, ...]]:
    """Give the shape of the code around each use of a name in a function's body."""
    uses: list[tuple[str, ...]] = []
    for file, each in thing.places:
        start, end = (each.body.start, each.body.end) if each.body else (0, 0)
        if each.doc and start <= each.doc.span.end <= end:
            start = each.doc.span.end
        tokens = ["", "", *TOKEN.findall(file.text[start:end]), "", ""]
        for at in (n for n, token in enumerate(tokens) if token == name):
            far, left, _, right, beyond = tokens[at - 2 : at + 3]
            is_keyword = left in ("(", ",") and right == "=" and beyond != "="
            if left != "." and not is_keyword:
                lead = far if left == "(" or far == "not" else ""
                uses.append((lead, left, right, beyond if right in _OPERATORS else ""))
    return uses
