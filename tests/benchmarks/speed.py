"""Print docfix's speed and memory as ratios to what is measured in the same run. Linux only.

TREE is a git checkout of a large project in Python and C++, and FILES are some of its files. The
checkouts after `--docs` are of projects with many docs. All are cloned, and not changed. The floor is
the time to parse every Python, C and C++ file on all cores.
"""

import argparse
import gc
import os
import re
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import growth
from timing import COLD, WARM, floor_of, peak_megabytes, seconds

DRY_RUN = ["docfix", "apply", "--dry-run", "--no-cache"]
AGAINST_CHECK = {
    "`apply --dry-run`": (DRY_RUN, 1.5),
    "`apply --dry-run --unsafe`": ([*DRY_RUN, "--unsafe"], 3),
    "`check --format json`": ([*COLD, "--format", "json"], 3),
}


@contextmanager
def renamed_in(folder, files):
    """Rename the first function or class that each file defines, and nothing else."""
    originals = {path: path.read_text() for path in map(folder.joinpath, files)}
    for path, text in originals.items():
        path.write_text(re.sub(r"(?m)^((?:def|class) \w+)", r"\1_anew", text, count=1))
    yield
    for path, text in originals.items():
        path.write_text(text)


def recheck_seconds(folder, path):
    """Give the median time that the language server takes to check a buffer after a keystroke."""
    from docfix.server.session import Session

    gc.set_threshold(100_000)  # As the command line does.
    session, text, times = Session(folder), (folder / path).read_text(), []
    for typed in range(6):
        began = time.perf_counter()
        session.stamps.are_stale()
        session.check({path: f"{text}# {'x' * typed}\n"})
        times.append(time.perf_counter() - began)
    return median(times[1:])


def warm_seconds(folder):
    """Time a run after one file has changed."""
    with min(folder.rglob("*.py")).open("a") as stream:
        stream.write("\n")
    return seconds(WARM, folder)


def rows_of_tree(tree, files):
    """Yield each row's name, value and bar. A floor is timed just before the rows that need it."""
    name, floor = tree.name, floor_of(tree)
    yield f"{name}: floor, in seconds", floor, ""
    yield f"{name}: cold", seconds(COLD, tree) / floor, 1.5
    yield f"{name}: warm", warm_seconds(tree) / floor, 0.3
    with renamed_in(tree, files):
        since = seconds([*WARM, "--since", "HEAD"], tree, 2)
    yield f"{name}: `--since`, warm, a rename in each of the files", since / floor, 0.5
    alone = [seconds([*WARM, path], tree, 2) for path in files]
    for path, taken in zip(files, alone, strict=True):
        yield f"{name}: `{Path(path).name}` alone, warm", taken / floor, 0.1
    with ProcessPoolExecutor(1) as apart:
        recheck = apart.submit(recheck_seconds, tree, files[0]).result()
    yield f"{name}: the editor's recheck, to a warm run on that file", recheck / alone[0], 0.25
    yield f"{name}: memory in MB, all processes", peak_megabytes(COLD, tree), 600


def rows_of_docs(tree, empty):
    name, start, floor = tree.name, seconds(WARM, empty, 3), floor_of(tree)
    yield f"{name}: floor, in seconds", floor, ""
    cold = seconds(COLD, tree)
    yield f"{name}: cold, less the start", (cold - start) / floor, 2.5
    yield f"{name}: warm, less the start", (warm_seconds(tree) - start) / floor, 1
    for title, (command, bar) in AGAINST_CHECK.items():
        yield f"{name}: {title}, to `check`", seconds(command, tree) / cold, bar


def warmed_clone(tree, scratch):
    clone = scratch / tree.resolve().name
    subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", tree, clone], check=True)
    subprocess.run(["git", "checkout", "-q", "HEAD"], cwd=clone)  # A blob may be lacking.
    seconds(WARM, clone)
    return clone


def measure(arguments, scratch):
    tree, *others = (warmed_clone(each, scratch) for each in (arguments.tree, *arguments.docs))
    (empty := scratch / "empty").mkdir()
    samples, rows = [tree / path for path in arguments.files], {}
    for _ in range(arguments.rounds):
        parts = [rows_of_tree(tree, arguments.files), *(rows_of_docs(t, empty) for t in others)]
        for part in (*parts, growth.rows(scratch / "generated", samples)):
            for name, value, bar in part:
                rows.setdefault((name, bar), []).append(value)
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--docs", type=Path, nargs="+", default=[])
    parser.add_argument("--rounds", type=int, default=3, help="the median of so many counts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        rows = measure(arguments, Path(scratch))
    print("| Run | Median | Range | Goal |\n| --- | --- | --- | --- |")
    for (name, bar), values in rows.items():
        print(f"| {name} | {median(values):.3g} | {min(values):.3g} to {max(values):.3g} | {bar} |")


if __name__ == "__main__":
    main()
