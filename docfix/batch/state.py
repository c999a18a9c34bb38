"""What earlier batches did, so that a rerun does only what is left or has changed."""

from __future__ import annotations

import os
from pathlib import Path

import msgspec
import platformdirs

from docfix.batch.job import Orders, Outcome
from docfix.batch.targets import Target, digest

FORMAT_VERSION = 1


class _Stored(msgspec.Struct):
    version: int
    outcome: Outcome


def state_folder(name: str) -> Path:
    folder = Path(platformdirs.user_state_dir("docfix")) / "batch" / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


class State:
    """One file for each repository and kind of run. Losing one costs only time."""

    def __init__(self, orders: Orders) -> None:
        self._folder = state_folder("outcomes")
        self._kind = digest(orders.dry_run, orders.branch)[:8]

    def load(self, target: Target) -> Outcome | None:
        try:
            stored = msgspec.msgpack.decode(self._path(target).read_bytes(), type=_Stored)
        except (OSError, ValueError, msgspec.DecodeError):
            return None
        return stored.outcome if stored.version == FORMAT_VERSION else None

    def save(self, target: Target, outcome: Outcome) -> None:
        if outcome.fingerprint and not outcome.reused:
            partial = self._folder / f"{os.getpid()}.partial"
            partial.write_bytes(msgspec.msgpack.encode(_Stored(FORMAT_VERSION, outcome)))
            partial.replace(self._path(target))

    def _path(self, target: Target) -> Path:
        return self._folder / f"{target.key}-{self._kind}.msgpack"
