"""Titles and tables are still sound rst after an edit that changes a line's length."""

import random
import textwrap

import pytest
from docutils.core import publish_doctree

from docfix.core.choices import Safety
from docfix.core.model import Edit, Fix, Span
from docfix.engine.planner import final_edits
from docfix.engine.verify import edited_bytes


def replaced(sandbox, text, new, name="a.rst"):
    project = sandbox.write({name: text.encode()}).engine().project
    starts = [at for at in range(len(text)) if text.startswith("OLD", at)]
    fix = Fix(Safety.SAFE, "", tuple(Edit(name, Span(at, at + 3), new) for at in starts))
    edits = final_edits(project, [fix])[name]
    return edited_bytes(project.file(name), edits, docs_only=True).decode()


EXACT = {
    "underline": ("An OLD\n======\n", "longer", "An longer\n=========\n"),
    "both lines": ("******\nAn OLD\n******\n", "a", "****\nAn a\n****\n"),
    "room to spare": ("An OLD\n------------\n", "longer", "An longer\n------------\n"),
    "no title": ("An OLD\n---\n", "longer", "An longer\n---\n"),
    "padding": (
        "+--------+---+\n| OLD    | b |\n+--------+---+\n",
        "longer",
        "+--------+---+\n| longer | b |\n+--------+---+\n",
    ),
    "column": ("=== ==\nOLD b\nc   d\n=== ==\n", "long", "==== ==\nlong b\nc    d\n==== ==\n"),
    "tabs": (
        "======= ======= =\nOLD\tb\tc\nd\te\tf\n======= ======= =\n",
        "longest",
        "======= ======= =\nlongest b       c\nd\te\tf\n======= ======= =\n",
    ),
    "tabs, widened": (
        "======= =\nOLD\tb\nd\te\n======= =\n",
        "lengthiest",
        "========== =\nlengthiest b\nd          e\n========== =\n",
    ),
    "in a list": (" * === =\n   OLD b\n   === =\n", "long", " * ==== =\n   long b\n   ==== =\n"),
    "in a numbered list": (
        "1. +---+\n   |OLD|\n   +---+\n",
        "long",
        "1. +----+\n   |long|\n   +----+\n",
    ),
    "last column": ("= ===\na OLD\n= ===\n", "long", "= ===\na long\n= ===\n"),
}


@pytest.mark.parametrize(("before", "new", "after"), EXACT.values(), ids=EXACT)
def test_the_least_change(sandbox, before, new, after):
    assert replaced(sandbox, before, new) == after


def test_a_docstring_is_aligned_and_other_strings_are_not(sandbox):
    def module(name, table):
        doc = textwrap.indent(table, "    ")
        return f'def f():\n    """Do.\n\n{doc}    """\n    # {name}\n    # ===\n'

    before, new, after = EXACT["column"]
    assert replaced(sandbox, module("OLD", before), new, "a.py") == module(new, after)
    assert replaced(sandbox, '"""\nOLD\n"""\n', new, "a.py") == '"""\nlong\n"""\n'


def random_table(rng):
    rows = [[rng.choice(["a", "OLD", "b OLD", "OLD OLD"]) for _ in range(3)] for _ in range(3)]
    widths = [max(3, *(len(row[n]) for row in rows)) + rng.randint(0, 3) for n in range(3)]
    cells = [[cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    if rng.random() < 0.5:
        border = "  ".join("=" * width for width in widths)
        head, *body = ("  ".join(row).rstrip() for row in cells)
        return "\n".join([border, head, border, *body, "OLD", border, ""])
    border = f"+-{'-+-'.join('-' * width for width in widths)}-+"
    head, *body = (f"| {' | '.join(row)} |" for row in cells)
    spanning = f"| {'OLD in all'.ljust(len(border) - 4)} |"
    rest = [line for row in (*body, spanning) for line in (row, border)]
    return "\n".join([border, head, border.replace("-", "="), *rest, ""])


def as_docutils_reads(text):
    tree = publish_doctree(text, settings_overrides={"halt_level": 2})
    return [node.astext() for node in tree.findall() if node.tagname in ("title", "entry")]


@pytest.mark.parametrize("seed", range(4))
def test_docutils_reads_the_same_cells(sandbox, seed):
    rng = random.Random(seed)
    for _ in range(15):
        text = f"The OLD\n=======\n\n{random_table(rng)}\nText.\n\n{random_table(rng)}"
        new = "x" * rng.choice([1, 2, 4, 5, 12])
        wanted = [cell.replace("OLD", new) for cell in as_docutils_reads(text)]
        assert len(wanted) > 20
        assert as_docutils_reads(replaced(sandbox, text, new)) == wanted
