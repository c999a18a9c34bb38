"""Pair stale names with undocumented parameters, by their likeness and their places."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum

from docfix.api import Parameter
from docfix.api.words import Likeness, likeness
from docfix_codemods.param_name.claims import Claim
from docfix_codemods.param_name.occurrences import occurrences
from docfix_codemods.param_name.signs import describes

_STARS = {"var_positional": 1, "var_keyword": 2}
_USUAL_VARIADICS = {"args": 1} | dict.fromkeys(("kwargs", "kwds", "kw", "kws", "kwarg", "kwd"), 2)
_MAX_PAIRS_COMPARED = 2500


class Slot(IntEnum):
    OTHER = 0
    NEAR = 1  # Next to the same neighbour on one side.
    SAME = 2  # Between the same neighbours, among as many names as parameters.


@dataclass(frozen=True)
class Pair:
    """A stale name and the parameter that it may mean.

    Attributes:
        has_rival: Whether another pairing of either side was as good.
        left: The undocumented parameters that no name was paired with.
        is_tidy: Whether every stale name of the doc found a parameter, so it has not drifted far.
    """

    claim: Claim
    parameter: Parameter
    likeness: Likeness
    slot: Slot
    described: bool
    has_rival: bool = False
    left: tuple[Parameter, ...] = ()
    is_tidy: bool = True

    @property
    def strength(self) -> tuple[int, ...]:
        alike = self.likeness if self.likeness >= Likeness.RELATED else 0
        if self.is_stray:
            alike = 0
        signs = self.slot + self.described + 2 * (self.likeness is Likeness.FAINT)
        return alike, signs, self.slot

    @property
    def is_stray(self) -> bool:
        """Whether a parameter elsewhere merely holds the name, as `Dpoint` does."""
        is_elsewhere = not (self.slot or self.described or self.is_variadic)
        return self.likeness is Likeness.RELATED and is_elsewhere

    @property
    def names(self) -> tuple[str, str]:
        return self.claim.name.text, self.parameter.name

    @property
    def names_the_type(self) -> bool:
        return any(occurrences(self.parameter.type, self.claim.name.text))

    @property
    def is_variadic(self) -> bool:
        return self.parameter.kind in _STARS


def pair_up(claims: list[Claim], parameters: tuple[Parameter, ...], python: bool) -> list[Pair]:
    """Take the strongest pair again and again. Each one taken fixes the places of the rest."""
    places = {parameter.name: number for number, parameter in enumerate(parameters)}
    anchors = {claim: places[claim.name.text] for claim in claims if not claim.is_stale}
    stale = [claim for claim in claims if claim.is_stale]
    free = set(range(len(parameters))) - set(anchors.values())
    if len(stale) * len(free) > _MAX_PAIRS_COMPARED:
        return []
    possible = {
        (claim, place): (_likeness(claim, each), _is_described(claim, each))
        for claim in stale
        for place, each in enumerate(parameters)
        if place in free and each.name.isidentifier() and (not python or _stars_agree(claim, each))
    }
    pairs = []
    while possible:
        slots = _slots(claims, parameters, anchors, python)
        candidates = {
            (claim, place): Pair(claim, parameters[place], alike, slot, described)
            for (claim, place), (alike, described) in possible.items()
            if (slot := slots.get((claim, place), Slot.OTHER)) or alike or described
        }
        if not candidates:
            break
        claim, place = max(candidates, key=lambda key: candidates[key].strength)
        best = candidates.pop((claim, place))
        has_rival = any(
            (key[0] is claim or key[1] == place) and _rivals(other, best)
            for key, other in candidates.items()
        )
        pairs.append(replace(best, has_rival=has_rival))
        anchors[claim] = place
        possible = {k: v for k, v in possible.items() if k[0] is not claim and k[1] != place}
    left = tuple(parameters[place] for place in sorted(free - set(anchors.values())))
    is_tidy = len(stale) == sum(bool(p.slot or p.likeness >= Likeness.RELATED) for p in pairs)
    return [
        replace(pair, has_rival=pair.has_rival or _is_split(pair, left), left=left, is_tidy=is_tidy)
        for pair in pairs
    ]


def _is_split(pair: Pair, left: tuple[Parameter, ...]) -> bool:
    """One entry, `shift`, may stand for two parameters, `shift_x` and `shift_y`."""
    return Likeness.RELATED <= pair.likeness <= Likeness.SHORT and any(
        likeness(pair.claim.name.text, other.name) >= pair.likeness for other in left
    )


def _rivals(other: Pair, best: Pair) -> bool:
    if best.likeness >= Likeness.RELATED:
        return other.likeness >= best.likeness and other.slot >= best.slot
    return other.strength >= best.strength


def _likeness(claim: Claim, parameter: Parameter) -> Likeness:
    alike = likeness(claim.name.text, parameter.name)
    if stars(claim) and stars(claim) == _STARS.get(parameter.kind):
        return max(alike, Likeness.RELATED)
    if claim.description.startswith(f"{parameter.name} ") and claim.name.text in parameter.type:
        return max(alike, Likeness.RELATED)  # The entry starts with the type, then the name.
    return min(alike, Likeness.FAINT) if claim.repeats else alike


def _is_described(claim: Claim, parameter: Parameter) -> bool:
    opens = claim.description.startswith(f"{parameter.name} ")
    return (opens and parameter.name not in ("a", "A")) or describes(
        claim.description, parameter.name
    )


def stars(claim: Claim) -> int:
    return claim.name.stars or _USUAL_VARIADICS.get(claim.name.text, 0)


def _stars_agree(claim: Claim, parameter: Parameter) -> bool:
    wanted = _STARS.get(parameter.kind, 0)
    if claim.name.stars:
        return claim.name.stars == wanted
    if not wanted or stars(claim) == wanted:
        return True
    # Without stars, an entry mostly describes one of the arguments that the variadic takes.
    needed = Likeness.RELATED if wanted == 1 else Likeness.TYPO
    alone = not claim.name.text[-1].isdigit() and not (claim.entry and claim.entry.names[1:])
    return alone and likeness(claim.name.text, parameter.name) >= needed


def _slots(
    claims: list[Claim], parameters: tuple[Parameter, ...], anchors: dict[Claim, int], python: bool
) -> dict[tuple[Claim, int], Slot]:
    """Lay each run of unpaired names over the undocumented parameters beside its neighbours."""
    taken = set(anchors.values())
    # Python's variadics are seldom documented, so they do not count as a gap in the docs.
    order = [n for n, p in enumerate(parameters) if n in taken or not (python and p.kind in _STARS)]
    order = [-1, *order, len(parameters)]
    taken |= {-1, len(parameters)}

    def free_beside(anchor: int, step: int) -> list[int]:
        at, found = order.index(anchor) + step, []
        while 0 <= at < len(order) and order[at] not in taken:
            found.append(order[at])
            at += step
        return found

    slots: dict[tuple[Claim, int], Slot] = {}
    run: list[Claim] = []
    before = -1
    for claim in (*claims, None):
        if claim is not None and claim not in anchors:
            run.append(claim)
            continue
        after = len(parameters) if claim is None else anchors[claim]
        if run:
            ahead, behind = free_beside(before, 1), free_beside(after, -1)
            exact = ahead == behind[::-1] and len(ahead) == len(run)
            # Docs stop short far more often than they start late, so the end is no neighbour.
            if claim is not None:
                slots |= dict.fromkeys(zip(run[::-1], behind, strict=False), Slot.NEAR)
            slot = Slot.SAME if exact else Slot.NEAR
            slots |= dict.fromkeys(zip(run, ahead, strict=False), slot)
        run, before = [], after
    return slots
