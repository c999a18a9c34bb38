"""Findings and changes in the protocol's terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from lsprotocol import types
from pygls.workspace import PositionCodec

from docfix.core.choices import Safety
from docfix.core.line_diff import changed_ranges
from docfix.core.model import Change, Finding, Fix, Language, Span
from docfix.core.source import Source
from docfix.languages.known import language_of
from docfix.project.project import Project

_LINE = re.compile(r"[^\n]*+\n|[^\n]++")


class Translation:
    """`codec` counts columns as the client does, and `opened` has its URI for each buffer."""

    def __init__(self, project: Project, codec: PositionCodec, opened: Mapping[str, str]) -> None:
        self._project = project
        self._codec = codec
        self._opened = opened

    def uri(self, path: str) -> str:
        return self._opened.get(path) or (self._project.root / path).as_uri()

    def range(self, path: str, span: Span) -> types.Range:
        return types.Range(self._position(path, span.start), self._position(path, span.end))

    def _position(self, path: str, offset: int) -> types.Position:
        file = self._project.file(path)
        if file is None:
            return types.Position(0, 0)
        line, column = file.source.position(offset)
        before = file.text[max(offset - column + 1, 0) : offset]
        return types.Position(line - 1, self._codec.client_num_units(before))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        doubts = [d for fix in finding.fixes[:1] if isinstance(fix, Fix) for d in fix.doubts]
        related = [
            types.DiagnosticRelatedInformation(
                types.Location(self.uri(each.path), self.range(each.path, each.span)), each.note
            )
            for each in (*finding.evidence, *doubts)
        ]
        is_sure = finding.certain or finding.grade is Safety.SAFE
        return types.Diagnostic(
            self.range(finding.path, finding.span),
            finding.message,
            types.DiagnosticSeverity.Warning if is_sure else types.DiagnosticSeverity.Information,
            code=finding.rule,
            source="docfix",
            related_information=related,
        )

    def edit(self, changes: Iterable[Change]) -> types.WorkspaceEdit:
        return types.WorkspaceEdit({self.uri(c.path): list(self._text_edits(c)) for c in changes})

    def _text_edits(self, change: Change) -> Iterator[types.TextEdit]:
        """Replace whole lines, which also serves for a notebook's JSON."""
        is_python = language_of(change.path) is Language.PYTHON
        old, new = (
            _LINE.findall(Source(raw, declares_encoding=is_python).text)
            for raw in (change.before, change.after)
        )
        line_end = "\r\n" if b"\r\n" in change.before else "\n"

        def start_of(line: int) -> types.Position:
            if line and not old[line - 1].endswith("\n"):
                return types.Position(line - 1, self._codec.client_num_units(old[line - 1]))
            return types.Position(line, 0)

        for first, last, start, end in changed_ranges(old, new):
            text = "".join(new[start:end]).replace("\n", line_end)
            yield types.TextEdit(types.Range(start_of(first), start_of(last)), text)
