"""Print docfix's speed and memory as ratios to what is measured in the same run.

TREE is a git checkout with a `python/` folder; it is copied, and not changed. The floor is the time
to parse every Python, C and C++ file on all cores. Peers are timed if they are on PATH. Linux only.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from multiprocessing import Pool
from pathlib import Path

NATIVE = {".c", ".cc", ".cpp", ".cxx", ".cu", ".h", ".hh", ".hpp", ".cuh"}
PEERS = {
    "ruff": ["check", "--isolated", "--no-cache", "--preview", "--select", "D,DOC", "."],
    "pydocfix": ["check", "."],
    "velin": ["--no-color", "."],
    "pydoclint": ["--quiet", "."],
}


def parse(path):
    import tree_sitter
    import tree_sitter_cpp
    import tree_sitter_python

    grammar = tree_sitter_cpp if path.suffix in NATIVE else tree_sitter_python
    tree_sitter.Parser(tree_sitter.Language(grammar.language())).parse(path.read_bytes())


def parse_all(folder):
    paths = [p for p in folder.rglob("*") if p.suffix in NATIVE | {".py", ".pyi"} and p.is_file()]
    with Pool(len(os.sched_getaffinity(0))) as pool:
        list(pool.imap_unordered(parse, paths, 16))


def seconds(command, folder, repeats, before=lambda: None):
    """Give the best time, or NaN for a peer that crashes."""
    times = []
    for _ in range(repeats):
        before()
        began = time.perf_counter()
        done = subprocess.run(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        times.append(time.perf_counter() - began)
        if command[0] in PEERS:
            if b"Traceback (most recent" in done.stderr:
                return float("nan")
        elif done.returncode > 1 or b"it is larger than" in done.stderr:
            sys.exit(f"{command} did not do its work in {folder}: {done.stderr.decode()}")
    return min(times)


def resident_megabytes(pid):
    """Sum the resident memory of a process and its descendants, counting shared pages in each."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(resident_megabytes, children))


def peak_megabytes(command, folder):
    quiet = subprocess.DEVNULL
    process, peak = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet), 0
    while process.poll() is None:
        peak = max(peak, resident_megabytes(process.pid))
        time.sleep(0.02)
    return peak


def growth(folder, make, repeats):
    """Compare the work on one core for 40 and 4 copies, without the time to start."""
    times = []
    for copies in (0, 4, 40):
        (folder / str(copies)).mkdir(parents=True)
        make(folder / str(copies), copies)
        command = ["docfix", "check", "--no-cache", "--jobs", "1"]
        times.append(seconds(command, folder / str(copies), repeats))
    return (times[2] - times[0]) / (times[1] - times[0])


def measure(tree, files, floor_command, repeats, scratch):
    whole, python = scratch / "whole", scratch / "python"
    subprocess.run(
        ["git", "-c", "advice.detachedHead=false", "clone", "-q", "--shared", tree, whole],
        check=True,
    )
    shutil.copytree(whole / "python", python)
    cold, warm = ["docfix", "check", "--no-cache"], ["docfix", "check"]

    def change_one_file():
        with (whole / files[0]).open("a") as stream:
            stream.write("\n")

    def many_files(folder, copies):
        for copy in range(copies):
            shutil.copytree((whole / files[0]).parent, folder / f"package{copy}")

    def long_file(folder, copies):
        for path in map(whole.joinpath, files):
            (folder / path.name).write_text(path.read_text() * copies)

    floor = seconds([*floor_command, whole], whole, repeats)
    python_floor = seconds([*floor_command, python], python, repeats)
    print(f"floors: {floor:.2f} s for the tree, {python_floor:.2f} s for python/\n")
    print("| Run | Measured | Bar |\n| --- | --- | --- |")
    yield "whole tree, no cache", seconds(cold, whole, repeats) / floor, 1.5
    yield "`python/` alone, no cache", seconds(cold, python, repeats) / python_floor, 2
    seconds(warm, whole, 1)
    yield (
        "whole tree, warm, one file changed",
        seconds(warm, whole, repeats, change_one_file) / floor,
        0.25,
    )
    for path in files:
        yield f"`{path}`, warm", seconds([*warm, path], whole, repeats) / floor, 0.08
        yield f"`{path}`, no cache", seconds([*cold, path], whole, repeats) / floor, 0.3
    typer = seconds([sys.executable, "-c", "import typer"], whole, 20)
    yield (
        "`--version`, to importing typer",
        seconds(["docfix", "--version"], whole, 20) / typer,
        1.5,
    )
    yield "memory in MB, all processes", peak_megabytes(cold, whole), 600
    yield "ten times the files", growth(scratch / "many", many_files, repeats), 12
    yield "files ten times as long", growth(scratch / "long", long_file, repeats), 12
    for peer, arguments in PEERS.items():
        if shutil.which(peer):
            yield f"{peer} on `python/`", seconds([peer, *arguments], python, 1) / python_floor, ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("files", nargs="*", help="files of the tree for the one-file rows")
    parser.add_argument("--repeats", type=int, default=3, help="the best of so many runs counts")
    parser.add_argument("--floor", type=Path, help="another script that parses a folder")
    arguments = parser.parse_args()
    if not arguments.files:
        return parse_all(arguments.tree)
    floor = [sys.executable, (arguments.floor or Path(__file__)).resolve()]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        for name, value, bar in measure(
            arguments.tree, arguments.files, floor, arguments.repeats, Path(scratch)
        ):
            print(f"| {name} | {value:.3g} | {bar} |", flush=True)


if __name__ == "__main__":
    main()
