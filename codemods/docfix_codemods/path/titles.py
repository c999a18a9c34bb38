"""The titles that an anchor can lead to: those of its page, and of the pages joined to that."""

import posixpath
import re
from collections.abc import Container
from functools import cache
from unicodedata import combining, normalize
from urllib.parse import unquote

from docfix.api import File, Language, Project
from docfix.api.links import Sites
from docfix.api.paths import PATH_LINKS, Addresses
from docfix.api.prose import blocks_of

_NOT_IN_TITLE = re.compile(r"\]\([^)]*+\)|<[^<>]*+>|\{[^{}]*+\}|:\w++:|\n.*")
_OWN_ANCHOR = re.compile(r"\{:? *+#([^\s{}]++)")
_MOST_MOVED = 3
_LEAST_SHARE = 0.25


class Titles:
    """Get it with `project.shared(Titles)`."""

    def __init__(self, project: Project) -> None:
        self._project, self._addresses = project, project.shared(Addresses)
        self.of = cache(self._of)
        self._joined = cache(self._titles_if_joined)

    def is_joined_to_its_title(self, page: str, anchor: str) -> bool:
        return has_title(self._joined(posixpath.dirname(page)), anchor)

    def _of(self, page: str) -> dict[str, str]:
        file, sites = self._project.file(page), self._project.shared(Sites)
        is_mkdocs = self._addresses.site(page) in sites.mkdocs_folders.values()
        is_mkdocs = is_mkdocs and "slugify" not in sites.mkdocs_words
        return _titles(file, is_mkdocs=is_mkdocs) if file else {}

    def _titles_if_joined(self, folder: str) -> set[str]:
        """A section that moves strands a few anchors. In pages that are joined, they are the rule.

        Pages that stay apart also name each other in their links.
        """
        markdown = self._project.sources(Language.MARKDOWN)
        pages = [each for each in markdown if posixpath.dirname(each) == folder]
        titles = {title for page in pages for title in self.of(page)}
        at_home, abroad, by_name = set[str](), set[str](), set[tuple[str | None, str]]()
        for page, links in self._project.collected(PATH_LINKS, pages):
            for link in (each for each in links if each.form == "address"):
                anchor = unquote(link.anchor).lower()
                if link.target:
                    target = self._addresses.target(page, link)
                    if target != page and target in pages:
                        by_name.add((target, anchor))
                elif has_title(titles, anchor):
                    (at_home if has_title(self.of(page), anchor) else abroad).add(anchor)
        most = max(_MOST_MOVED, len(by_name), len(at_home | abroad) * _LEAST_SHARE)
        return titles if len(abroad) > most else set()


def has_title(titles: Container[str], anchor: str) -> bool:
    """Tools differ in what they make of punctuation, and number the titles that repeat."""
    return any(letters(each) in titles for each in (anchor, re.sub(r"[-_]\d+$", "", anchor)))


def _titles(file: File, *, is_mkdocs: bool) -> dict[str, str]:
    """Give the anchor of each title, by its letters."""
    doc = file.doc(file.doc_places[0])
    titles = {}
    for written in (doc.read(block.span) for block in blocks_of(doc) if block.kind == "title"):
        title = _NOT_IN_TITLE.sub("", written).strip("# \t\r").lower()
        anchor = re.sub(r"[^\w\s-]", "", title).replace(" ", "-")
        if is_mkdocs:  # It keeps no accent, and no two hyphens in a row.
            anchor = re.sub("-+", "-", _unaccented(anchor)).strip("-")
        own = _OWN_ANCHOR.search(written)
        titles[letters(anchor)] = own[1] if own else anchor
    return titles


def _unaccented(text: str) -> str:
    return "".join(each for each in normalize("NFKD", text) if not combining(each))


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", _unaccented(text.lower()))
