"""Draw findings at random from saved reports, with the code around them, for a judge to read.

Save each report as NAME.json (`docfix check --format json`), for the checkout CHECKOUTS/NAME.
"""

import argparse
import json
import random
from pathlib import Path


def excerpt(root, place, above, below):
    lines = (root / place["path"]).read_bytes().decode("utf-8", "replace").splitlines()
    first = max(place["line"] - 1 - above, 0)
    for number, line in enumerate(lines[first : place["line"] + below], first + 1):
        print(f"{'>' if number == place['line'] else ' '}{number:>5} {line[:160]}")


def show(number, root, finding):
    print(f"\n## {number}. {root / finding['path']}:{finding['line']}\n{finding['message']}")
    excerpt(root, finding, 7, 7)
    for evidence in finding["evidence"][:4]:
        print(f"evidence: {evidence['path']}:{evidence['line']}: {evidence['note']}")
        excerpt(root, evidence, 1, 1)
    for fix in finding["fixes"][:1]:
        print(f"{fix['safety']} fix: {fix['title']}")
        for edit in fix.get("edits", [])[:6]:
            raw = (root / edit["path"]).read_bytes()
            head = raw[raw.rfind(b"\n", 0, edit["start"]) + 1 : edit["start"]]
            tail = raw[edit["end"] :].partition(b"\n")[0]
            line = (head + edit["text"].encode() + tail).decode("utf-8", "replace")
            print(f"  line {edit['line']} becomes: {line.strip()}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--rule", required=True)
    parser.add_argument("--grades", required=True, help="of safe, unsafe, choice and none")
    parser.add_argument("--size", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    pool = [
        (arguments.checkouts / report.stem, finding)
        for report in arguments.reports
        for finding in json.loads(report.read_text())["findings"]
        if finding["rule"] == arguments.rule
        and next((f["safety"] for f in finding["fixes"]), "none") in arguments.grades.split(",")
    ]
    drawn = random.Random(arguments.seed).sample(pool, min(arguments.size, len(pool)))
    print(f"# {arguments.rule}, {arguments.grades}: {len(drawn)} of {len(pool)}")
    for number, (root, finding) in enumerate(drawn, 1):
        show(number, root, finding)


if __name__ == "__main__":
    main()
