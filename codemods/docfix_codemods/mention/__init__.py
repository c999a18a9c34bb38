"""`mention`: prose, a comment or a message gives a name that the code does not have."""

from collections.abc import Iterator

from docfix.api import Codemod, Finding, Grades, Project, Safety
from docfix.api.prose import WORDS, unknown_in_prose

RULE = "mention"
GRADES = Grades(
    {
        "slip": Safety.UNSAFE,
        "near-name": Safety.UNSAFE,
        "like-name": Safety.CHOICE,
        "moved": Safety.UNSAFE,
        "announced": Safety.UNSAFE,
        "parameter": Safety.CHOICE,
        "history": Safety.UNSAFE,
        "reordered": Safety.CHOICE,
        "same-head": Safety.UNSAFE,
        "doubled-word": Safety.UNSAFE,
        "same-words": Safety.CHOICE,
        "number-in-page": Safety.UNSAFE,
        "other-number": Safety.CHOICE,
        "slip-in-project": Safety.UNSAFE,
        "near-name-in-project": Safety.CHOICE,
        "message": Safety.UNSAFE,
        "message-in-project": Safety.CHOICE,
        "own-name": Safety.UNSAFE,
    }
)


def _find(project: Project) -> Iterator[Finding]:
    return (each.finding(project, RULE, GRADES) for each in unknown_in_prose(project))


CODEMOD = Codemod(
    RULE, "Text gives a name that the code does not have", _find, (WORDS,), bases=GRADES.bases
)
