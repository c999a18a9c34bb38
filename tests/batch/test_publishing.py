from fleet import BROKEN, COMMIT, MENDED, OPEN_REQUEST, PUSH, advance, script, statuses
from sandbox import Sandbox


def test_a_commit_leaves_the_checkout_index_and_uncommitted_work_alone(fleet, monkeypatch):
    folder = fleet.folder("one", {"lib.py": BROKEN, "staged.txt": "old"})
    script(folder.root / "tool.py", BROKEN)
    folder.commit().write({"staged.txt": "new"}).git("add", "staged.txt")
    folder.write({"lib.py": BROKEN + "# mine\n", "untracked.py": BROKEN})
    folder.git("config", "user.name", "Local Name")
    monkeypatch.delenv("GIT_AUTHOR_NAME")

    def checkout():
        return (
            folder.snapshot(),
            folder.read(".git/HEAD"),
            (folder.root / ".git/index").read_bytes(),
        )

    before = checkout()
    assert statuses(fleet.batch("one", *COMMIT, "--dry-run")) == {"one": "fixable"}
    assert folder.git("branch", "--list", "docfix") == ""
    row = fleet.batch("one", *COMMIT)["one"]

    assert checkout() == before
    assert folder.git("rev-list", "main..docfix").split() == [row["commit"]]
    assert folder.git("show", "docfix:lib.py") == MENDED
    assert folder.git("diff", "--name-only", "main", "docfix").split() == ["lib.py", "tool.py"]
    assert folder.git("ls-tree", "docfix", "tool.py").startswith("100755")
    log = folder.git("log", "-1", "--format=%an%n%B", "docfix")
    assert log.startswith("Local Name\nFix 2 places where docs and code disagree\n")
    assert "param-name (2):\n\n    - lib.py:6: " in log
    folder.git("fsck", "--strict")


def test_folders_of_one_repository_share_a_commit_and_other_folders_get_none(fleet):
    outer = fleet.folder("outer", {f"{name}/lib.py": BROKEN for name in "abc"})
    fleet.write({"plain/lib.py": BROKEN})
    fleet.folder("host").write({"guest/lib.py": BROKEN})
    rows = fleet.batch("outer/a", "outer/b", "plain", "host/guest", *COMMIT, status=1)

    assert outer.git("diff", "--name-only", "main", "docfix").split() == ["a/lib.py", "b/lib.py"]
    assert rows["plain"]["error"] == "is not a git repository"
    assert rows["guest"]["error"].startswith("guest is not a committed folder")
    assert fleet.read("plain/lib.py") == fleet.read("host/guest/lib.py") == BROKEN


def test_look_first_then_publish_once(fleet, monkeypatch):
    by_url, by_folder = fleet.remote("by-url"), fleet.remote("by-folder")
    both = (by_url.url, "authors/by-folder")
    commits = [row["commit"] for row in fleet.batch(*both, *COMMIT).values()]
    assert by_url.git("branch") == by_folder.git("branch") == "* main\n"

    names = "$DOCFIX_REPOSITORY $DOCFIX_BRANCH $DOCFIX_BASE $DOCFIX_TITLE"
    command = f'echo "{names}" >> log; cat "$DOCFIX_BODY_FILE" > body; echo request 7'
    rows = fleet.batch(*both, *PUSH, "--after-push", command)
    assert set(statuses(rows).values()) == {"pushed"}
    assert rows["by-url"]["after_push"] == "request 7"
    assert f"{by_url.url} docfix main Fix 1 place where" in fleet.read("log")
    assert "- lib.py:6: " in fleet.read("body")

    # From another day and another folder, with nothing to go by but the remote.
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2001-01-01T00:00:00Z")
    fleet.batch(*both, *PUSH, "--after-push", command, "--no-cache", "--workdir", "other")
    assert [r.git("rev-parse", "docfix").strip() for r in (by_url, by_folder)] == commits
    assert len(fleet.read("log").splitlines()) == 2


def test_an_open_branch_is_updated_and_a_finished_one_begun_anew(fleet):
    remote = fleet.remote("one")
    fleet.batch(remote.url, *PUSH, *OPEN_REQUEST)
    advance(remote, {"more.py": BROKEN})
    fleet.batch(remote.url, *PUSH, *OPEN_REQUEST)
    assert remote.git("rev-parse", "docfix^") == remote.git("rev-parse", "main")
    assert remote.git("show", "docfix:more.py") == MENDED
    assert len(fleet.requests()) == 1

    remote.author.git("pull", "-q", "origin", "docfix")
    advance(remote, {"last.py": BROKEN})
    fleet.batch(remote.url, *PUSH, *OPEN_REQUEST)
    assert remote.git("diff", "--name-only", "main", "docfix") == "last.py\n"
    assert len(fleet.requests()) == 2


def test_a_declined_request_comes_back_only_with_a_new_fix(fleet):
    remote = fleet.remote("one")
    publish = (remote.url, *PUSH, *OPEN_REQUEST)
    fleet.batch(*publish)
    remote.git("branch", "-D", "docfix")
    assert statuses(fleet.batch(*publish, "--no-cache")) == {"one": "committed"}
    advance(remote, {"lib.py": "# Moves the fix.\n" + BROKEN})
    fleet.batch(remote.url, *COMMIT)
    for more in ((), (), ("--message", "Other")):
        assert fleet.batch(*publish, *more)["one"]["warnings"] == 1
        assert b"branch with these fixes was deleted" in fleet.last.stderr
    assert (remote.git("branch"), len(fleet.requests())) == ("* main\n", 1)

    advance(remote, {"more.py": BROKEN})
    assert statuses(fleet.batch(*publish)) == {"one": "pushed"}
    assert len(fleet.requests()) == 2


def test_nothing_is_forced_over_the_commits_of_others(fleet):
    remotes = {name: fleet.remote(name) for name in ("added", "amended", "taken")}
    fleet.batch(remotes["added"].url, remotes["amended"].url, *PUSH)
    for name, remote in remotes.items():
        author = remote.author
        author.git("fetch", "-q")
        author.git("checkout", "-q", *(["-b"] if name == "taken" else []), "docfix")
        author.write({"lib.py": MENDED + "# theirs\n"})
        author.git("commit", "-qa", *(["--amend", "--no-edit"] if name == "amended" else ["-mX"]))
        author.git("push", "-qf", "origin", "docfix")
        author.git("checkout", "-q", "main")
        advance(remote, {"more.py": BROKEN})
    everyone = [*remotes.values(), remotes["taken"].author]
    tips = [each.git("rev-parse", "docfix") for each in everyone]
    rows = fleet.batch(*(r.url for r in remotes.values()), "authors/taken", *PUSH, status=1)

    assert all("has someone else's commits" in row["error"] for row in rows.values())
    assert [each.git("rev-parse", "docfix") for each in everyone] == tips


def test_our_commit_is_not_replaced_if_commits_under_it_would_be_lost(fleet):
    remote = fleet.remote("one")
    remote.git("tag", "old", "main")
    advance(remote, {"theirs.txt": "kept"})
    tip = fleet.batch(remote.url, *PUSH)["one"]["commit"]
    rows = fleet.batch("--from", "-", *PUSH, stdin=f"{remote.url} old".encode(), status=1)
    assert "someone else's commits" in rows["one"]["error"]
    assert remote.git("rev-parse", "docfix").strip() == tip


def test_a_folder_keeps_its_checked_out_branch_and_its_unpushed_commits(fleet):
    busy, ahead = fleet.remote("busy"), fleet.remote("ahead")
    busy.author.git("worktree", "add", "-qb", "docfix", str(fleet.root / "second"))
    ahead.author.write({"private.txt": "not yet"}).commit()
    fleet.folder("alone")
    rows = fleet.batch("authors/busy", "authors/ahead", "alone", *PUSH, status=1)

    assert "is checked out" in rows["busy"]["error"]
    assert "would publish commits of yours" in rows["ahead"]["error"]
    assert "no remote 'origin'" in rows["alone"]["error"]
    assert ahead.git("branch") == "* main\n"


def test_a_review_goes_repository_by_repository_and_decides_what_is_pushed(fleet):
    files = {"a.py": BROKEN, "b.py": BROKEN}
    some, none, moved = (fleet.remote(name, files) for name in ("some", "none", "moved"))
    urls = (some.url, none.url, moved.url)
    rows = fleet.batch(*urls, *COMMIT, "-i", stdin=b"n\ny\n" + b"n\nn\n" + b"y\nn\n")
    assert statuses(rows) == {"some": "committed", "none": "unchanged", "moved": "committed"}

    advance(moved, {"c.txt": "new"})
    rows = fleet.batch(*urls, *PUSH, status=1)
    assert some.git("diff", "--name-only", "main", "docfix") == "b.py\n"
    assert none.git("branch") == moved.git("branch") == "* main\n"
    assert "changed since the review" in rows["moved"]["error"]


def test_a_sha256_repository(fleet):
    folder = Sandbox(fleet.root / "one").write({"lib.py": BROKEN})
    folder.git("init", "-q", "--object-format=sha256")
    folder.git("add", "-A")
    folder.git("commit", "-qm", "Start")
    fleet.batch("one", *COMMIT)
    assert folder.git("show", "docfix:lib.py") == MENDED
