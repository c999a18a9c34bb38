"""`example`: an example uses an import, a member or a keyword that the project does not have."""

from collections.abc import Iterator

from docfix.api import Codemod, Finding, Grades, Project, Safety
from docfix.api.code import EXAMPLE_PATHS, unknown_in_examples
from docfix.api.prose import WORDS

RULE = "example"
GRADES = Grades(
    {
        "slip": Safety.UNSAFE,
        "near-name": Safety.UNSAFE,
        "like-name": Safety.UNSAFE,
        "reordered": Safety.CHOICE,
        "moved": Safety.UNSAFE,
        "own-name": Safety.UNSAFE,
        "imported": Safety.UNSAFE,
        "announced": Safety.UNSAFE,
        "history": Safety.UNSAFE,
        "same-words": Safety.UNSAFE,
        "other-number": Safety.UNSAFE,
        "slip-in-project": Safety.UNSAFE,
        "near-name-in-project": Safety.CHOICE,
    }
)


def _find(project: Project) -> Iterator[Finding]:
    return (each.finding(project, RULE, GRADES) for each in unknown_in_examples(project))


CODEMOD = Codemod(
    RULE,
    "An example uses a name that the project does not have",
    _find,
    (EXAMPLE_PATHS, WORDS),
    bases=GRADES.bases,
)
