"""What speaks against the repair of a path, though it leads to a file."""

import posixpath
import re
from collections.abc import Callable
from functools import cache

from docfix.api import Doubt, Language, Project
from docfix.api.links import Sites
from docfix.api.paths import PATH_LINKS, Addresses, PathLink

from .report import Repair

_ENTRY = re.compile(r"(?m)^[ \t]++(\S++)\r?$")
MOST_SLIPS = 3


def not_served(project: Project, page: str, link: PathLink, repairs: list[Repair]) -> Doubt | None:
    """A site has only the pages of its own folder, and mkdocs does not rewrite raw HTML."""
    site = project.shared(Addresses).site(page)
    if link.form != "address" or site is None or len(repairs) != 1:
        return None
    target, is_mkdocs = repairs[0].target, site in project.shared(Sites).mkdocs_folders.values()
    if (
        site
        and not target.startswith(f"{site}/")
        and (is_mkdocs or target.endswith((".md", ".rst")))
    ):
        return Doubt(page, link.span, "it lies outside the site's folder", "not-served")
    is_html = (project.text(page) or "").endswith(('="', "='"), 0, link.span.start)
    if is_html and is_mkdocs and posixpath.basename(page) not in ("index.md", "README.md"):
        return Doubt(page, link.span, "mkdocs may serve this page a folder deeper", "not-served")
    return None


def listed_already(
    project: Project, page: str, link: PathLink, repairs: list[Repair]
) -> Doubt | None:
    """An entry of a toctree stands alone on its line."""
    text = project.text(page) or ""
    if link.form != "page" or len(repairs) != 1 or text[link.span.start - 1] in "`<":
        return None
    listed = {posixpath.splitext(each)[0] for each in _ENTRY.findall(text)}
    if posixpath.splitext(repairs[0].text)[0] not in listed:
        return None
    note = "a toctree of this page lists it already, so this entry may have to go"
    return Doubt(page, link.span, note, "listed-already")


def read_elsewhere(project: Project, page: str, link: PathLink) -> Doubt | None:
    """A slip spoils one link. When most are off, a build may show the page in another folder."""
    if not project.shared(mostly_broken)(page, link.form):
        return None
    note = "most such links of this page lead nowhere, so it may be shown in another folder"
    return Doubt(page, link.span, note, "read-elsewhere")


def mostly_broken(project: Project) -> Callable[[str, str], bool]:
    @cache
    def holds(page: str, form: str) -> bool:
        addresses = project.shared(Addresses)
        links = {
            link.target: link
            for _, found in project.collected(PATH_LINKS, [page])
            for link in found
            if link.form == form and link.target and addresses.base(page, link) is not None
        }
        missing = sum(addresses.target(page, link) is None for link in links.values())
        return missing > max(len(links) / 2, MOST_SLIPS)

    return holds


def leaves_its_site(addresses: Addresses, page: str, link: PathLink) -> bool:
    """Tell a file that the build of Sphinx reads from outside the folder of its pages."""
    base = addresses.base(page, link) if link.form in ("file", "include") else None
    if base is None or not link.target.startswith(".."):
        return False
    return not addresses.path(base, link).startswith(f"{addresses.site(page)}/")


def is_built_in_a_copy(project: Project) -> bool:
    """A build warns of each file that it lacks. If most are missing here, it runs elsewhere."""
    addresses = project.shared(Addresses)
    is_missing = {
        link.target: addresses.target(page, link) is None
        for page, links in project.collected(PATH_LINKS, project.sources(Language.RST))
        for link in links
        if leaves_its_site(addresses, page, link)
    }
    return sum(is_missing.values()) > max(len(is_missing) / 2, MOST_SLIPS)
