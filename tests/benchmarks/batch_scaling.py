"""How a dry run scales with the number of small repositories, and how it compares with xargs.

    python tests/benchmarks/batch_scaling.py [--small 50] [--large 500]

Every run starts with an empty cache and no state. Run it on an idle machine.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from docfix.project.workers import available_cores

DOCFIX = [sys.executable, "-P", "-m", "docfix"]
FUNCTION = '''
def scale_{number}(image, width):
    """Scale an image.

    Args:
        image: The picture.
        {documented}: How wide it gets.
    """
    return image.scaled(width * {number})
'''


@dataclass
class Run:
    seconds: float
    busy: float
    peak_mib: float


def make_repositories(folder, count, files):
    """Each has `files` modules of 200 lines, with one misspelt parameter in every other."""
    first = folder / "repository-0"
    first.mkdir()
    for module in range(files):
        names = ["width" if module % 2 else "widht", *["width"] * 21]
        text = "\n".join(FUNCTION.format(number=n, documented=name) for n, name in enumerate(names))
        (first / f"module_{module}.py").write_text(text)
    git = ["git", "-C", first, "-c", "user.name=Benchmark", "-c", "user.email=b@example.com"]
    for command in (["init", "-q", "--template="], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *command], check=True)
    return [first, *(shutil.copytree(first, folder / f"repository-{n}") for n in range(1, count))]


def measure(command, listing, home):
    """The CPU time is that of the command and all that it started and waited for."""
    environment = os.environ | {"XDG_CACHE_HOME": f"{home}/c", "XDG_STATE_HOME": f"{home}/s"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling at each start would slow xargs.
    peak, before, started = 0, os.times(), time.monotonic()
    with listing.open() as stdin, tempfile.TemporaryFile() as log:
        process = psutil.Popen(command, stdin=stdin, stdout=log, stderr=log, env=environment)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds, after = time.monotonic() - started, os.times()
        if process.returncode:
            log.seek(0)
            sys.exit(f"{command[0]} failed:\n{log.read().decode()[-2000:]}")
    cpu = sum(after[2:4]) - sum(before[2:4])
    return Run(seconds, cpu / seconds / available_cores(), peak / 2**20)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--small", type=int, default=50, help="repositories in the small batch")
    parser.add_argument("--large", type=int, default=500, help="repositories in the large batch")
    parser.add_argument("--files", type=int, default=6, help="modules in each repository")
    sizes = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        repositories = make_repositories(folder, sizes.large, sizes.files)
        listing, runs = folder / "list", {}
        for name, count in (("warm-up", 1), ("small", sizes.small), ("large", sizes.large)):
            listing.write_text("".join(f"{path}\n" for path in repositories[:count]))
            command = [*DOCFIX, "batch", "--from", "-", "--dry-run", "--out", folder / name]
            runs[name] = measure(command, listing, folder / name)
            totals = json.loads((folder / name / "summary.json").read_text())["totals"]
            if sum(totals.values()) != count * ((sizes.files + 1) // 2):
                sys.exit(f"the batch of {count} made the wrong fixes: {totals}")
        xargs = ["xargs", "-n1", f"-P{available_cores()}", *DOCFIX, "apply", "--dry-run"]
        small, large, loop = runs["small"], runs["large"], measure(xargs, listing, folder / "xargs")

    print(f"{available_cores()} cores")
    for count, run in ((sizes.small, small), (sizes.large, large)):
        print(
            f"batch {count:>5}: {run.seconds:6.1f} s, {run.busy:.0%} busy, {run.peak_mib:.1f} MiB"
        )
    print(f"xargs {sizes.large:>5}: {loop.seconds:6.1f} s, {loop.busy:.0%} busy")
    growth, allowed = large.seconds / small.seconds, 1.2 * sizes.large / sizes.small
    memory = large.peak_mib / small.peak_mib
    bars = {
        f"time grows {growth:.1f} times, at most {allowed:.1f}": growth <= allowed,
        f"the parent's memory grows {memory:.2f} times, at most 1.2": memory <= 1.2,
        f"the cores are {large.busy:.0%} busy, at least 80%": large.busy >= 0.8,
        f"{loop.seconds / large.seconds:.1f} times as fast as xargs": large.seconds < loop.seconds,
    }
    for bar, met in bars.items():
        print("ok    " if met else "MISSED", bar)
    return 0 if all(bars.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
