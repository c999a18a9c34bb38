import os
import signal
import subprocess
import sys

import pytest

from fleet import MENDED, OPEN_REQUEST, PUSH, Gate, statuses, until

psutil = pytest.importorskip("psutil")
pytest.importorskip("distributed")

# Started from Python, so that every port, those for HTTP too, is a free one on loopback.
SCHEDULER = """
import asyncio, distributed
async def main():
    async with distributed.Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(main())
"""
WORKER = """
import asyncio, distributed, sys
async def main():
    async with distributed.Worker(
        sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as worker:
        print("ready", flush=True)
        await worker.finished()
asyncio.run(main())
"""


@pytest.fixture
def cluster(fleet, tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    processes = []

    def start(program, *arguments):
        command = [sys.executable, "-P", "-c", program, *arguments]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return processes[-1]

    try:
        address = start(SCHEDULER).stdout.readline().strip()
        workers = [start(WORKER, address) for _ in range(2)]
        assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * 2
        yield address, workers
    finally:
        for process in processes:
            process.kill()
            process.communicate()


def test_a_batch_outlives_a_worker_of_the_cluster(fleet, cluster):
    address, workers = cluster
    remotes = [fleet.remote(f"r{number}") for number in range(4)]
    gate = Gate(remotes[1].root / "hooks/post-receive")
    urls = [*(remote.url for remote in remotes), (fleet.root / "gone").as_uri()]
    batch = fleet.start(*urls, *PUSH, *OPEN_REQUEST, "--scheduler", address)
    above = {process.pid for process in psutil.Process(gate.reached()).parents()}
    (victim,) = (worker for worker in workers if worker.pid in above)
    os.kill(victim.pid, signal.SIGKILL)
    until(lambda: victim.poll() is not None)
    _, errors = batch.communicate()

    assert batch.returncode == 1, errors
    assert list(statuses(fleet.rows()).values()) == ["pushed"] * 4 + ["failed"]
    assert sorted(fleet.requests()) == urls[:4]
    for number, remote in enumerate(remotes):
        assert remote.git("rev-list", "--count", "main..docfix") == "1\n"
        assert remote.git("show", "docfix:lib.py") == MENDED
        remote.author.git("apply", str(fleet.root / f"out/r{number}.patch"))
