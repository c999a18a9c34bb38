"""The words that a link shows, which often spell its path and must then change with it."""

import re
from collections.abc import Iterator, Sequence

from docfix.core.model import Doubt, Edit, Span
from docfix.project.file import File

_REACH = 400
# A title in Markdown or rst, and what of its address comes before the path.
_TITLE_BEFORE = re.compile(r"(?:\[([^\[\]]++)\]\(<?|`([^\s`<][^`<]*)\s<)[^\s()<>]*+\Z")
_TITLE_AFTER = re.compile(r"""[^\s"'<>]*+["'][^<>]*+>(?:<code>)?([^<>]++)</(?:a|code)>""")
_LABEL = re.compile(r"\[([^\[\]]++)\]: ++<?[^\s()<>]*+\Z")
_PATH = re.compile(r"[\w.-]*+/[\w./-]*+")


def retitled(file: File, span: Span, new: str) -> tuple[list[Edit], Doubt | None]:
    """Give the edits that a link's title needs with a new path, and a doubt if the old stays."""
    old = file.read(span)
    edits = [edit for title in _titles(file, span) for edit in _edits(file, title, old, new)]
    return edits, _still_shown(file, span, new, edits)


def _still_shown(file: File, span: Span, new: str, edits: Sequence[Edit]) -> Doubt | None:
    """Find a path in a title or a label that keeps a part which the link loses."""
    lost = set(file.read(span).split("/")) - {"", ".", "..", *new.split("/")}
    for title in filter(None, (*_titles(file, span), _label(file, span))):
        for found in _PATH.finditer(file.text, title.start, title.end):
            is_edited = any(found.start() <= edit.span.start < found.end() for edit in edits)
            if not is_edited and not lost.isdisjoint(found[0].split("/")):
                note = f"the link would still show `{found[0]}`"
                return Doubt(file.path, Span(*found.span()), note, "still-stated")
    return None


def _titles(file: File, span: Span) -> Iterator[Span]:
    text = file.text
    found = _TITLE_BEFORE.search(text, max(span.start - _REACH, 0), span.start)
    if found := found or _TITLE_AFTER.match(text, span.end, span.end + _REACH):
        yield Span(*found.span(found.lastindex or 0))
    elif label := _label(file, span):
        uses = re.finditer(rf"(?i)\[([^\[\]]++)\]\[{re.escape(file.read(label))}\]", text)
        yield from (Span(*each.span(1)) for each in uses)


def _label(file: File, span: Span) -> Span | None:
    found = _LABEL.search(file.text, max(span.start - _REACH, 0), span.start)
    return Span(*found.span(1)) if found else None


def _edits(file: File, title: Span, old: str, new: str) -> list[Edit]:
    """Replace the longest end of the old path that a title has."""
    shown = file.read(title)
    for before, after in _ends(old, new, shown.strip("`* \n")):
        # More folders may stand before the whole path or the file's name, but not before a part.
        start = r"(?<![\w.-])" if before == old or "/" not in before else r"(?<![\w./-])"
        if found := list(re.finditer(rf"{start}{re.escape(before)}(?![./]?\w)", shown)):
            spans = (Span(title.start + each.start(), title.start + each.end()) for each in found)
            return [Edit(file.path, each, after) for each in spans if before != after]
    return []


def _ends(old: str, new: str, title: str) -> Iterator[tuple[str, str]]:
    """Yield the ends of the old path, longest first, each with what takes its place."""
    if "/" in old or (title == old and "." in old):
        yield old, new
    old, new = old.rstrip("/"), new.rstrip("/")
    for slash in list(re.finditer("/", old))[:-1]:
        head, end = old[: slash.end()], old[slash.end() :]
        is_kept = f"/{new}".endswith(f"/{end}")
        yield end, end if is_kept else re.sub(r"\A(?:\.{0,2}/)+", "", new.removeprefix(head))
    name = old.rpartition("/")[2]
    if name and (title == name or "." in name):  # A bare word may be plain English.
        yield name, new.rpartition("/")[2]
    if title == name.partition(".")[0] and "_" in title:
        yield title, new.rpartition("/")[2].partition(".")[0]
