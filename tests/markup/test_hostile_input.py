"""Inputs on which a parser once crashed or took quadratic time, as `tests/fuzz` found them."""

import subprocess
import sys
from pathlib import Path

import pytest

# At this size a linear parser needs about a second, and a quadratic one many minutes.
SIZE = 400_000
PATIENCE_SECONDS = 120
FOUND = [
    ("docstring", '\\"'),
    ("doxygen-links", "a"),
    ("macros", "\n_Ab ::a::"),
    ("scanner", "(\\'"),
    ("rst-links", ":a."),
    ("markdown-links", ":::{class} A\n"),
    ("markdown-links", "```{note}\n"),
]


@pytest.mark.parametrize(("target", "fragment"), FOUND)
def test_a_repeated_fragment_is_read_to_the_end(target, fragment):
    # In a process of its own, since nothing else can stop a regular expression.
    program = (
        "from targets import TARGETS\n"
        f"TARGETS[{target!r}][0]({fragment!r} * {SIZE // len(fragment)} + '.`')"
    )
    fuzz = Path(__file__).parents[1] / "fuzz"
    subprocess.run([sys.executable, "-c", program], cwd=fuzz, check=True, timeout=PATIENCE_SECONDS)
