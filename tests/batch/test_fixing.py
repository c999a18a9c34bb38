import json

import pexpect
import pytest

from docfix.cli.app import app
from docfix.core.errors import DocfixError
from fleet import BROKEN, COMMIT, MENDED, advance, statuses
from sandbox import DOCFIX, Sandbox


def test_a_dry_run_changes_nothing_and_gives_the_patches_of_single_runs(fleet):
    folder = fleet.folder("folder", {"a b.py": BROKEN.replace("\n", "\r\n").encode()})
    remote = fleet.remote("remote")
    fleet.folder("clean", {"lib.py": MENDED})
    before = folder.snapshot()
    listed = f"# ours\n\n{remote.url}\nclean\n".encode()
    rows = fleet.batch("folder", "--from", "-", "--dry-run", stdin=listed)

    assert statuses(rows) == {"folder": "fixable", "remote": "fixable", "clean": "clean"}
    assert folder.snapshot() == before
    assert sorted(path.name for path in (fleet.root / "out").iterdir()) == [
        *("folder.patch", "remote.patch", "report.html", "summary.json")
    ]
    summary = json.loads(fleet.read("out/summary.json"))
    assert (summary["version"], summary["totals"]) == (1, {"param-name": 2})
    table = [line.split() for line in fleet.last.stdout.decode().splitlines()]
    assert table[0] == ["Repository", "Status", "param-name", "Fixes", "Left"]
    assert (table[1], table[-1]) == (["folder", "fixable", "1", "1", "0"], ["Total", "2", "2", "0"])
    for name, single in (("folder", folder), ("remote", remote.author)):
        patch = (fleet.root / f"out/{name}.patch").read_bytes()
        assert patch == single.run("apply", "--dry-run").stdout
        single.git("apply", "--check", stdin=patch)


def test_folders_are_fixed_in_place_under_their_own_settings(fleet):
    plain = Sandbox(fleet.root / "plain").write({"lib.py": BROKEN})
    settings = {"a.py": BROKEN, "b.py": BROKEN, "docfix.toml": 'exclude = ["b.py"]'}
    picky = fleet.folder("picky", settings)
    outer = fleet.folder("outer", {"top.py": BROKEN, "inner/lib.py": BROKEN})
    fleet.folder("indebted").run("baseline")
    remote = fleet.remote("remote")
    rows = fleet.batch("plain", "picky", "outer/inner", "indebted", remote.url)

    assert statuses(rows) == dict.fromkeys(rows, "fixed") | {"indebted": "clean"}
    assert (picky.read("a.py"), picky.read("b.py")) == (MENDED, BROKEN)
    assert (outer.read("inner/lib.py"), outer.read("top.py")) == (MENDED, BROKEN)
    assert fleet.read(rows["remote"]["clone"] + "/lib.py") == plain.read("lib.py") == MENDED
    assert remote.git("show", "main:lib.py") == BROKEN
    plain.run("undo")
    assert plain.read("lib.py") == BROKEN


@pytest.mark.parametrize("mode", [("--dry-run",), ()])
def test_a_rerun_does_only_what_has_changed(fleet, mode):
    fleet.folder("same")
    edited, moved, still = fleet.folder("edited"), fleet.remote("moved"), fleet.remote("still")
    arguments = ("same", "edited", moved.url, still.url, *mode)
    assert not any(row["reused"] for row in fleet.batch(*arguments).values())
    edited.write({"lib.py": MENDED + "\n"})
    advance(moved, {"more.py": BROKEN})
    rows = fleet.batch(*arguments)

    assert [name for name, row in rows.items() if row["reused"]] == ["same", "still"]
    assert rows["moved"]["fixes"] == {"param-name": 2}
    patches = sorted(path.stem for path in fleet.root.glob("out/*.patch"))
    assert patches == ["moved", "same", "still"]
    (clone,) = fleet.root.glob("work/moved-*/")
    assert Sandbox(clone).git("rev-list", "--count", "HEAD") == "1\n"


def test_other_options_or_damaged_state_are_not_a_rerun(fleet, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    fleet.folder("one")
    fleet.batch("one", "--dry-run")
    assert statuses(fleet.batch("one", "--dry-run", "--exclude", "*.py")) == {"one": "clean"}
    (stored,) = tmp_path.glob("state/docfix/batch/outcomes/*")
    stored.write_bytes(b"\xc1 damaged")
    assert not fleet.batch("one", "--dry-run", "--exclude", "*.py")["one"]["reused"]


def test_refs_and_namesakes_do_not_collide(fleet):
    first, second = fleet.remote("first/lib"), fleet.remote("second/lib", {"two.py": BROKEN})
    first.author.git("tag", "-am", "One", "v1")
    first.author.git("push", "-q", "origin", "v1")
    old = first.git("rev-parse", "main").strip()
    advance(first, {"new.py": BROKEN})
    lines = [first.url, f"{first.url} v1", f"{first.url} {old}", "remotes/second/lib.git"]
    lines += ["authors/first/lib v1", f"{second.url} absent"]
    fleet.write({"list": "\n".join(lines)})
    rows = list(fleet.batch("--from", "list", "--dry-run", status=1).values())

    assert [row["files"] for row in rows] == [2, 1, 1, 1, 1, 0]
    assert "two.py" in fleet.read(f"out/{rows[3]['patch']}")
    assert rows[5]["error"] == "cannot clone: it has no branch or tag 'absent'"


def test_a_terminal_shows_progress_diffs_and_the_table(fleet):
    fleet.folder("one")
    arguments = [*DOCFIX[1:], "batch", "one", "--dry-run"]
    child = pexpect.spawn(DOCFIX[0], arguments, cwd=fleet.root, timeout=120)
    for expected in ("] 0/1", "[1/1] one: fixable", "widht", "Total", "1 repository: 1 fixable."):
        child.expect_exact(expected)
    assert child.wait() == 0


def test_without_out_a_pipe_gets_a_patch(fleet):
    one = fleet.folder("one")
    one.git("apply", stdin=fleet.run("batch", "one", "--dry-run").stdout)
    assert one.read("lib.py") == MENDED


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((), "no repositories"),
        ((".", "--commit"), "--commit needs --branch"),
        ((".", "--push"), "--push needs"),
        ((".", *COMMIT, "--after-push", "true"), "--after-push needs --push"),
        ((".", "--branch=--force", "--commit"), "not the name of a branch"),
        ((".", "--branch=a:main", "--commit"), "not the name of a branch"),
        ((".", "--timeout", "0"), "--timeout"),
        ((".", "--select", "param-nam"), "did you mean 'param-name'"),
        (("--from", "absent"), "absent: No such file"),
        (("--from", "-", "-i"), "stdin"),
    ],
)
def test_wrong_calls(fleet, monkeypatch, arguments, complaint):
    monkeypatch.chdir(fleet.root)
    with pytest.raises(DocfixError, match=complaint):
        app(["batch", *arguments], standalone_mode=False)


@pytest.mark.parametrize("out", ["one/lib.py", "one/lib.py/below"])
def test_out_must_be_a_folder(fleet, out):
    fleet.folder("one")
    said = fleet.run("batch", "one", "--out", out, status=2).stderr.decode()
    assert f"--out: cannot make the folder {out}: " in said
    assert fleet.read("one/lib.py") == BROKEN


def test_a_folder_that_git_cannot_read_does_not_reach_the_repository_around_it(fleet):
    outer = fleet.folder("outer").write({"inner/.git/junk": "", "inner/lib.py": BROKEN})
    assert statuses(fleet.batch("outer/inner", *COMMIT, status=1)) == {"inner": "failed"}
    assert outer.git("branch") == "* main\n"
