"""A process that takes one job after another. It is started by `isolation`."""

from __future__ import annotations

import gc
import os
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from docfix.batch.repository import run_job

# Standard input closes when the parent ends, even by `kill -9`. Then the whole process group goes,
# gently at first so that git removes its lock files.
_WATCH_PARENT = "trap '' TERM; read _; kill -s TERM 0; sleep 1; kill -s KILL 0"


def serve(descriptor: int) -> None:
    os.set_inheritable(descriptor, False)
    connection = Connection(descriptor)
    os.register_at_fork(after_in_child=connection.close)  # Or a crash would go unnoticed.
    watcher = subprocess.Popen(["/bin/sh", "-c", _WATCH_PARENT])
    gc.freeze()
    gc.set_threshold(100_000)
    with suppress(EOFError, ConnectionError):
        while True:
            connection.send(run_job(connection.recv()))
    watcher.wait()


if __name__ == "__main__":
    serve(int(sys.argv[1]))
