"""Rename random classes and functions with `docfix rename`, and compare test results."""

import random
import sys
import tempfile
from collections import Counter

from suite_copy import SuiteCopy, arguments, compare

MARKS = {"class": "Renamed", "function": "_renamed"}


def main():
    options = arguments(__doc__, count=20)
    with tempfile.TemporaryDirectory() as scratch:
        copy = SuiteCopy(options, scratch)
        before = copy.test_results()
        named = [
            (file.path, found)
            for file in copy.files()
            for found in file.outline.definitions
            if not found.scope and not found.name.startswith("__")
        ]
        draw, chosen = random.Random(options.seed), []
        for kind in MARKS:
            chosen += draw.sample([n for n in named if n[1].kind == kind], options.count // 2)
        made = 0
        for path, found in chosen:
            done = copy.docfix("rename", found.name, found.name + MARKS[found.kind], path)
            made += done.returncode == 0
            print(f"{path}: {found.name}\n{done.stderr}", flush=True)
        print(f"renames made: {made} of {len(chosen)}")
        same = compare(_by_old_name(before), _by_old_name(copy.test_results()))
    return 0 if same and made == len(chosen) else 1


def _by_old_name(results):
    """Doctests and parametrised tests are named after what they test."""
    restored = Counter()
    for (test, outcome), number in results.items():
        for mark in MARKS.values():
            test = test.replace(mark, "")
        restored[test, outcome] += number
    return restored


if __name__ == "__main__":
    sys.exit(main())
