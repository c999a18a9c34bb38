"""Check that a batch's dry run gives the patches of single runs, and that git takes them.

    python tests/benchmarks/batch_equals_single.py [--unsafe] REPOSITORY...

The two sides have separate caches, so neither can borrow the other's answer.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

DOCFIX = [sys.executable, "-P", "-m", "docfix"]


def docfix(home, *arguments):
    environment = os.environ | {"XDG_CACHE_HOME": f"{home}/c", "XDG_STATE_HOME": f"{home}/s"}
    return subprocess.run([*DOCFIX, *arguments], env=environment, capture_output=True)


def faults(repository, row, patch, single):
    if row["error"]:
        yield f"the batch failed: {row['error']}"
    if single.returncode:
        yield f"the single run failed: {single.stderr.decode()[-300:]}"
    if patch != single.stdout:
        yield "the patches differ"
    if patch:
        command = ["git", "apply", "--check"]
        checked = subprocess.run(command, cwd=repository, input=patch, capture_output=True)
        if checked.returncode:
            yield f"git apply refuses it: {checked.stderr.decode()[-300:]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repositories", nargs="+", type=Path, help="roots of work trees")
    parser.add_argument("--unsafe", action="store_true", help="include the unsafe fixes")
    given = parser.parse_args()
    flags = ["--dry-run", *(["--unsafe"] if given.unsafe else [])]
    failed = False
    with tempfile.TemporaryDirectory() as temporary:
        out = Path(temporary, "out")
        batch = docfix(f"{temporary}/batch", "batch", *given.repositories, *flags, "--out", out)
        if batch.returncode not in (0, 1):
            sys.exit(batch.stderr.decode())
        rows = json.loads((out / "summary.json").read_text())["repositories"]
        for repository, row in zip(given.repositories, rows, strict=True):
            patch = (out / row["patch"]).read_bytes() if row["patch"] else b""
            single = docfix(f"{temporary}/single", "apply", repository, *flags)
            found = list(faults(repository, row, patch, single))
            failed |= bool(found)
            verdict = "; ".join(found) or ("equal, and git takes it" if patch else "both empty")
            fixes = sum(row["fixes"].values())
            print(f"{row['name']}: {fixes} fixes in {row['files']} files: {verdict}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
