"""Several repositories and bare remotes on disk, and `docfix batch` run over them."""

import json
import os
import subprocess
import time
from pathlib import Path

from sandbox import DOCFIX, Sandbox

BROKEN = '''\
def resize(image, width):
    """Resize an image.

    Args:
        image: The picture.
        widht: How wide it gets.
    """
    return image, width
'''
MENDED = BROKEN.replace("widht", "width")
COMMIT = ("--branch", "docfix", "--commit")
PUSH = (*COMMIT, "--push")
OPEN_REQUEST = ("--after-push", 'echo "$DOCFIX_REPOSITORY" >> requests')
_PLACES = ("--out", "out", "--workdir", "work")


class Fleet(Sandbox):
    def folder(self, name, files=None):
        return Sandbox(self.root / name).write(files or {"lib.py": BROKEN}).commit()

    def remote(self, name, files=None):
        """Give a bare repository with a `url`, and its `author`, a folder that pushes to it."""
        bare = Sandbox(self.root / "remotes" / f"{name}.git")
        bare.git("init", "-q", "--bare")
        bare.url = bare.root.as_uri()
        bare.author = self.folder(f"authors/{name}", files)
        bare.author.git("remote", "add", "origin", bare.url)
        bare.author.git("push", "-q", "origin", "main")
        return bare

    def batch(self, *arguments, status=0, stdin=b""):
        """Give the rows of `summary.json` by name. `last` is the finished process."""
        self.last = self.run("batch", *_PLACES, *arguments, status=status, stdin=stdin)
        return self.rows()

    def start(self, *arguments):
        command = [*DOCFIX, "batch", *_PLACES, *arguments]
        return subprocess.Popen(
            command, cwd=self.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )

    def rows(self):
        return {
            row["name"]: row for row in json.loads(self.read("out/summary.json"))["repositories"]
        }

    def requests(self):
        return self.read("requests").split() if (self.root / "requests").exists() else []


def statuses(rows):
    return {name: row["status"] for name, row in rows.items()}


def advance(remote, files):
    remote.author.write(files).commit().git("push", "-q", "origin", "main")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


class Gate:
    """A script that reports its process and then waits, until the gate is opened."""

    def __init__(self, path):
        self._reached, self._opened = Path(f"{path}.reached"), Path(f"{path}.opened")
        wait = f"for _ in $(seq 1200); do [ -e '{self._opened}' ] && break; sleep 0.1; done"
        self.path = script(path, f"echo $$ > '{self._reached}'\n{wait}")

    def reached(self):
        until(lambda: self._reached.exists() and self._reached.read_text())
        return int(self._reached.read_text())

    def open(self):
        self._opened.touch()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def has_ended(pid):
    import psutil

    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def worker_of(pid):
    """Give the batch worker that a process descends from: the leader of its group."""
    return os.getpgid(pid)
