"""What a unit rests on, and how the clues to it are weighed."""

from __future__ import annotations

from typing import NamedTuple

from docfix.api import Doubt, Evidence, Grades, Safety
from docfix_codemods.unit.units import Unit

GRADES = Grades(
    {
        "sink": Safety.SAFE,
        "meets-result": Safety.SAFE,
        "converter": Safety.SAFE,
        "same-description": Safety.SAFE,
        "passed-on": Safety.SAFE,
        "result": Safety.UNSAFE,
        "unit-in-name": Safety.UNSAFE,
        "turn": Safety.CHOICE,
        "documented-parameter": Safety.CHOICE,
        "namesake": Safety.UNSAFE,
        "silent-namesake": Safety.CHOICE,
        "contradicted": Safety.UNSAFE,
        "contradicted-by-hint": Safety.CHOICE,
    }
)
# The code itself shows the unit, or else only other docs say so.
PROOFS = frozenset({"sink", "meets-result", "converter", "result"})
HEARSAY = frozenset({"passed-on", "documented-parameter"})
_MAX_EVIDENCE = 3


class Clue(NamedTuple):
    """`unit` is None where the value reaches a sink at a scale that fits no unit."""

    unit: Unit | None
    basis: str
    evidence: Evidence
    doubts: tuple[Doubt, ...] = ()


class Verdict(NamedTuple):
    unit: Unit
    basis: str
    evidence: tuple[Evidence, ...]
    doubts: tuple[Doubt, ...]

    @property
    def is_proven(self) -> bool:
        return self.basis in PROOFS and not self.doubts


def weigh(clues: list[Clue]) -> Verdict | None:
    """Give the unit on which all clues agree, with the basis of the best."""
    units = {clue.unit for clue in clues}
    unit = units.pop() if len(units) == 1 else None
    if unit is None:
        return None
    ranked = sorted(clues, key=_rank)
    evidence = tuple(dict.fromkeys(clue.evidence for clue in ranked))
    return Verdict(unit, ranked[0].basis, evidence[:_MAX_EVIDENCE], ranked[0].doubts)


def _rank(clue: Clue) -> tuple[int, bool]:
    grade = list(Safety).index(GRADES.bases[clue.basis])
    return grade + len({doubt.name for doubt in clue.doubts}), clue.basis not in PROOFS
