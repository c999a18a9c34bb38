"""Draw findings at random from saved reports, with the code around them, for a judge to read.

Save each report as NAME.json (`docfix check --format json`), for the checkout CHECKOUTS/NAME. The
sample goes to stdout, without grades or bases, which would sway the judge. `--rows` gets one row for
each finding; with a `verdict` added, those are the labels that `record.py` counts.
"""

import argparse
import json
import random
import subprocess
from collections import defaultdict
from pathlib import Path


def excerpt(root, place, above, below):
    lines = (root / place["path"]).read_bytes().decode("utf-8", "replace").split("\n")
    first = max(place["line"] - 1 - above, 0)
    for number, line in enumerate(lines[first : place["line"] + below], first + 1):
        print(f"{'>' if number == place['line'] else ' '}{number:>5} {line.rstrip()[:160]}")


def show(number, root, finding):
    print(f"\n## {number}. {root / finding['path']}:{finding['line']}\n{finding['message']}")
    excerpt(root, finding, 7, 7)
    for evidence in finding["evidence"][:3]:
        print(f"evidence: {evidence['path']}:{evidence['line']}: {evidence['note']}")
        if (root / evidence["path"]).is_file():
            excerpt(root, evidence, 1, 1)
    for fix in finding["fixes"][:1]:
        print(f"fix: {fix['title']}")
        by_line = {}
        for edit in sorted(fix.get("edits", []), key=lambda edit: edit["start"]):
            by_line.setdefault((edit["path"], edit["line"]), []).append(edit)
        for (path, line), edits in list(by_line.items())[:6]:
            print(f"  line {line} becomes: {edited_line((root / path).read_bytes(), edits)[:400]}")


def edited_line(raw, edits):
    line, at = b"", raw.rfind(b"\n", 0, edits[0]["start"]) + 1
    for edit in edits:
        line += raw[at : edit["start"]] + edit["text"].encode()
        at = edit["end"]
    return (line + raw[at:].partition(b"\n")[0]).decode("utf-8", "replace").strip()


def row_of(project, commit, finding):
    fix = finding["fixes"][0] if finding["fixes"] else {}
    place = {key: finding[key] for key in ("path", "line", "column", "rule")}
    return {"project": project, "commit": commit, **place} | {
        "basis": fix.get("basis", ""),
        "doubts": sorted({doubt["name"] for doubt in fix.get("doubts", ())}),
        "grade": fix.get("safety", "none"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--rules", help="by default all")
    parser.add_argument("--grades", required=True, help="of safe, unsafe, choice and none")
    parser.add_argument("--size", type=int, default=10**6)
    parser.add_argument(
        "--cap", type=int, default=10**6, help="the most of one basis in one project"
    )
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--rows", type=Path)
    arguments = parser.parse_args()
    chance, groups = random.Random(arguments.seed), defaultdict(list)
    for report in arguments.reports:
        root = arguments.checkouts / report.stem
        commit = subprocess.check_output(
            ["git", "rev-parse", "--short=10", "HEAD"], cwd=root, text=True
        )
        for finding in json.loads(report.read_text())["findings"]:
            row = row_of(report.stem, commit.strip(), finding)
            is_chosen = not arguments.rules or row["rule"] in arguments.rules.split(",")
            if is_chosen and row["grade"] in arguments.grades.split(","):
                groups[report.stem, row["rule"], row["basis"]].append((root, finding, row))
    pool = [
        each
        for group in groups.values()
        for each in chance.sample(group, min(len(group), arguments.cap))
    ]
    drawn = chance.sample(pool, min(arguments.size, len(pool)))
    drawn.sort(key=lambda each: [each[2][key] for key in ("rule", "project", "path", "line")])
    print(f"# {len(drawn)} of {sum(map(len, groups.values()))} findings")
    for number, (root, finding, _) in enumerate(drawn, 1):
        show(number, root, finding)
    if arguments.rows:
        arguments.rows.write_text("".join(json.dumps(row) + "\n" for _, _, row in drawn))


if __name__ == "__main__":
    main()
