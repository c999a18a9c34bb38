import os
import signal

import pytest

from fleet import (
    BROKEN,
    OPEN_REQUEST,
    PUSH,
    Gate,
    has_ended,
    script,
    statuses,
    until,
    worker_of,
)


def test_failures_cost_no_other_repository_and_a_rerun_does_only_those(fleet):
    good, strict = fleet.remote("good"), fleet.remote("strict")
    hook = script(strict.root / "hooks/pre-receive", "echo frozen for a release; exit 1")
    unset = fleet.remote("unset", {"lib.py": BROKEN, "docfix.toml": "selcet = []"})
    gone = (fleet.root / "gone.git").as_uri()
    arguments = (gone, "typo", strict.url, unset.url, good.url, *PUSH, *OPEN_REQUEST)
    first = fleet.batch(*arguments, status=1)

    assert statuses(first) == dict.fromkeys(first, "failed") | {"good": "pushed"}
    assert first["gone"]["error"].startswith("cannot clone: ")
    assert first["typo"]["error"] == "is neither a folder nor a git URL"
    assert "frozen for a release" in first["strict"]["error"]
    assert "docfix.toml: unknown setting 'selcet'" in first["unset"]["error"]
    assert b"frozen for a release" in fleet.last.stderr

    hook.unlink()
    second = fleet.batch(*arguments, status=1)
    assert (second["good"]["reused"], second["strict"]["reused"]) == (True, False)
    assert strict.git("rev-parse", "docfix").strip() == first["strict"]["commit"]
    assert fleet.requests() == [good.url, strict.url]


def test_a_hang_is_ended_with_all_that_it_started(fleet):
    slow = fleet.remote("slow")
    gate = Gate(slow.root / "hooks/pre-receive")
    rows = fleet.batch(slow.url, *PUSH, "--timeout", "8", status=1)
    assert rows["slow"]["error"] == "timed out after 8 s"
    until(lambda: has_ended(gate.reached()))


def test_a_crashed_worker_is_replaced(fleet):
    doomed, after = fleet.remote("doomed"), fleet.remote("after")
    gate = Gate(doomed.root / "hooks/pre-receive")
    batch = fleet.start(doomed.url, after.url, *PUSH, "--jobs", "1")
    os.kill(worker_of(gate.reached()), signal.SIGKILL)
    batch.communicate()

    assert batch.returncode == 1
    assert statuses(fleet.rows()) == {"doomed": "failed", "after": "pushed"}
    assert fleet.rows()["doomed"]["error"].startswith("its worker crashed: Killed")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_rerun_after_an_interruption_makes_no_second_commit_or_request(fleet, number):
    remotes = [fleet.remote(name) for name in ("done", "midway", "later")]
    gate = Gate(remotes[1].root / "hooks/post-receive")  # Pushed, but docfix does not know yet.
    arguments = (*(remote.url for remote in remotes), *PUSH, *OPEN_REQUEST, "--jobs", "1")
    batch = fleet.start(*arguments)
    hook = gate.reached()
    worker, pushed = worker_of(hook), remotes[1].git("rev-parse", "docfix")
    until((fleet.root / "out/done.patch").exists)
    batch.send_signal(number)
    _, errors = batch.communicate()
    until(lambda: has_ended(hook) and has_ended(worker))
    if number == signal.SIGINT:
        assert (batch.returncode, b"Traceback" in errors) == (130, False)
        assert statuses(fleet.rows()) == {"done": "pushed", "midway": "pending", "later": "pending"}

    gate.open()
    (clone,) = fleet.root.glob("work/midway-*/")
    (clone / ".git/index.lock").touch()
    rows = fleet.batch(*arguments)
    assert [row["reused"] for row in rows.values()] == [True, False, False]
    assert remotes[1].git("rev-parse", "docfix") == pushed
    assert sorted(fleet.requests()) == sorted(remote.url for remote in remotes)


@pytest.mark.parametrize("command_survives", [True, False])
def test_a_request_under_way_when_docfix_is_killed_is_not_repeated(fleet, command_survives):
    remote, gate = fleet.remote("one"), Gate(fleet.root / "forge")
    arguments = (remote.url, *PUSH, "--after-push", "echo one >> requests; ./forge")
    batch = fleet.start(*arguments)
    command = gate.reached()
    batch.kill()
    batch.communicate()
    if not command_survives:
        os.killpg(os.getpgid(command), signal.SIGKILL)
    gate.open()

    row = fleet.batch(*arguments, status=0 if command_survives else 1)["one"]
    assert fleet.requests() == ["one"]
    if not command_survives:
        os.unlink(row["error"].partition("if not, delete ")[2])
        fleet.batch(*arguments)
        assert fleet.requests() == ["one", "one"]


def test_a_request_that_failed_is_tried_again(fleet):
    remote = fleet.remote("one")
    rows = fleet.batch(remote.url, *PUSH, "--after-push", "echo no token >&2; exit 4", status=1)
    assert rows["one"]["error"] == "--after-push exited with status 4: no token"
    assert statuses(fleet.batch(remote.url, *PUSH, *OPEN_REQUEST)) == {"one": "pushed"}
    assert fleet.requests() == [remote.url]
