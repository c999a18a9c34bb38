"""Follow the links to files, pages and folders that were moved or deleted."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from docfix.analysis.docs.addresses import PATH_LINKS, Addresses
from docfix.core.model import Evidence, Span
from docfix.follow.change import Change
from docfix.follow.report import Event, Lead
from docfix.languages.known import language_of
from docfix.markup.paths import PathLink
from docfix.rewrite.link_titles import retitled


def file_leads(change: Change) -> Iterator[Lead]:
    names = {part.partition(".")[0] for path in change.gone for part in path.split("/")}
    if not names:
        return
    for page, links in change.new.collected(PATH_LINKS, change.docs):
        has_moved = change.path_before(page) != page
        for link in links:
            last = link.target.rstrip("/").rpartition("/")[2].partition(".")[0]
            is_file = link.target and link.form not in ("label", "file-tag")
            if is_file and (has_moved or last in names or "%" in last):
                yield from _follow(change, page, link)


def _follow(change: Change, page: str, link: PathLink) -> Iterator[Lead]:
    old, new = change.old.shared(Addresses), change.new.shared(Addresses)
    if new.base(page, link) is None or new.target(page, link) is not None:
        return
    was = old.target(change.path_before(page), link) or old.target(page, link)
    file = change.new.file(page)
    if not was or file is None:
        return
    move = change.comparison.moves.get(was) or change.comparison.folders.get(was)
    if new.tree.has(was):
        now, event = was, Event(f"this page was moved from {change.path_before(page)}")
    elif move:
        evidence = Evidence(move.path, Span(0, 0), f"{move.path} was {was}")
        now, event = move.path, Event(f"{was} was moved to {move.path}", evidence, move.is_proven)
    elif not new.tree.may_have(was):
        # Quoted text may as well name a file of the reader's own project.
        basis = "likely-meaning" if link.form == "quoted" and was != link.target else "moved-file"
        yield Lead("path", file, link.span, None, basis, Event(f"{was} was deleted"))
        return
    else:
        return
    text = _spelling(new, page, link, was, now)
    leads_there = new.target(page, replace(link, target=text)) == now
    # What is included is read in the markup of the page that includes it.
    is_converted = link.form == "include" and language_of(now) is not language_of(was)
    is_reached = leads_there and now.startswith(new.reach(page, link)) and not is_converted
    is_listed = link.form == "nav" or file.text[: link.span.start].rpartition("\n")[2].isspace()
    in_title, still_shown = retitled(file, link.span, text)
    yield Lead(
        "path",
        file,
        link.span,
        text if is_reached else None,
        "moved-file",
        event,
        doubts=(still_shown,) if still_shown and is_reached else (),
        further=tuple(in_title),
        is_listed=is_listed,
    )


def _spelling(addresses: Addresses, page: str, link: PathLink, was: str, now: str) -> str:
    start = was.removesuffix(link.target)
    if link.form in ("quoted", "snippet") and start != was and now.startswith(start):
        return now.removeprefix(start)
    text = addresses.spelling(page, link, now)
    if link.target.endswith("/") and not text.endswith("/"):
        return f"{text}/"
    is_built = link.target.endswith(".html") and not was.endswith(".html")
    return f"{posixpath.splitext(text)[0]}.html" if is_built else text
