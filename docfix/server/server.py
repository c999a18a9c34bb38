"""The protocol's events: when to check, and what to tell the client."""

from __future__ import annotations

import asyncio
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from docfix.core.errors import DocfixError
from docfix.core.model import Language
from docfix.languages.known import language_of
from docfix.project.discovery import find_root, list_files
from docfix.server.actions import FIX_ALL, code_actions
from docfix.server.session import Session, Stamps
from docfix.server.translation import Translation
from docfix.version import __version__

_SECONDS_OF_QUIET = 0.15  # After a keystroke, before a check.
_SECONDS_BETWEEN_LOOKS = 1.0
_MOST_TIME_LOOKING = 0.02


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls would take a form feed for a line end when it applies a partial change.
        super().__init__("docfix", __version__, types.TextDocumentSyncKind.Full)
        self._open: dict[str, tuple[Path, str]] = {}  # The root and the path of each buffer.
        self._sessions: dict[Path, Session] = {}
        self._failed: dict[Path, tuple[str, Stamps]] = {}  # Why a project has no session.
        self._waiting: dict[Path, asyncio.TimerHandle] = {}
        self._told: set[str] = set()

    def open(self, uri: str) -> None:
        name = to_fs_path(uri) if uri.startswith("file:") else None
        # An editor shows a notebook cell by cell, and not as the file that docfix reads.
        if name and language_of(name) not in (None, Language.NOTEBOOK):
            path = Path(name).resolve()
            root = find_root(next(folder for folder in path.parents if folder.is_dir()))
            self._open[uri] = root, path.relative_to(root).as_posix()
            self.check_soon(uri)

    def close(self, uri: str) -> None:
        if place := self._open.pop(uri, None):
            self._publish(uri, [])
            self._sessions.pop(place[0], None)  # What the buffer held may not have been saved.
            self._check(place[0])

    def check_soon(self, uri: str) -> None:
        if place := self._open.get(uri):
            if waiting := self._waiting.get(place[0]):
                waiting.cancel()
            loop = asyncio.get_running_loop()
            self._waiting[place[0]] = loop.call_later(_SECONDS_OF_QUIET, self._check, place[0])

    def watch(self) -> None:
        """Look for changes on disk, again and again; in a large project, less often."""
        started = time.monotonic()
        stale = [root for root, session in self._sessions.items() if session.stamps.are_stale()]
        stale += [root for root, (_, stamps) in self._failed.items() if stamps.are_stale()]
        pause = max(_SECONDS_BETWEEN_LOOKS, (time.monotonic() - started) / _MOST_TIME_LOOKING)
        asyncio.get_running_loop().call_later(pause, self.watch)
        for root in stale:
            self._sessions.pop(root, None)
            self._check(root)

    def actions(self, asked: types.CodeActionParams) -> list[types.CodeAction]:
        if asked.text_document.uri not in self._open:
            return []
        root, path = self._open[asked.text_document.uri]
        if root in self._sessions and self._sessions[root].stamps.are_stale():
            del self._sessions[root]
        if root in self._waiting or root not in self._sessions:
            self._check(root)
        session = self._sessions.get(root)
        return (
            list(code_actions(session, self._translation(session), path, asked)) if session else []
        )

    def _check(self, root: Path) -> None:
        if waiting := self._waiting.pop(root, None):
            waiting.cancel()
        failed = self._failed.pop(root, None)
        paths = {uri: path for uri, (own, path) in self._open.items() if own == root}
        if not paths:
            return
        texts = {path: self.workspace.get_text_document(uri).source for uri, path in paths.items()}
        try:
            session = self._sessions[root] = self._sessions.get(root) or Session(root)
            session.check(texts)
        except DocfixError as error:
            self._sessions.pop(root, None)
            self._failed[root] = str(error), Stamps(root, list_files(root))
            for uri in paths:
                self._publish(uri, [])
            return self._tell(str(error))
        if failed:
            self._told.discard(failed[0])  # Should it come back, it is news.
        for problem in session.engine.failures:
            self._tell(f"{problem.path or 'the project'}: {problem.reason}")
        translation = self._translation(session)
        for uri, path in paths.items():
            self._publish(
                uri, [translation.diagnostic(f) for f in session.findings if f.path == path]
            )

    def _translation(self, session: Session) -> Translation:
        root = session.engine.root
        opened = {path: uri for uri, (own, path) in self._open.items() if own == root}
        return Translation(session.engine.project, self.workspace.position_codec, opened)

    def _publish(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))

    def _tell(self, problem: str) -> None:
        """Say a thing once, and not at each keystroke."""
        if problem not in self._told:
            self._told.add(problem)
            self.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"docfix: {problem}")
            )


def serve() -> None:
    server = Server()

    @server.feature(types.INITIALIZED)
    def _initialized(_: types.InitializedParams) -> None:
        server.watch()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def _opened(event: types.DidOpenTextDocumentParams) -> None:
        server.open(event.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def _changed(event: types.DidChangeTextDocumentParams) -> None:
        server.check_soon(event.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def _closed(event: types.DidCloseTextDocumentParams) -> None:
        server.close(event.text_document.uri)

    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL])

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)
    def _actions(asked: types.CodeActionParams) -> list[types.CodeAction]:
        return server.actions(asked)

    with open(sys.stdout.fileno(), "wb", closefd=False) as stream:  # pygls closes what it is given.
        server.start_io(stdout=stream)
