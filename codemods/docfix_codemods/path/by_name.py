"""The links that a tool follows by the name alone, whatever the folder or the suffix."""

import posixpath
import re

from docfix.api import Project
from docfix.api.links import Sites
from docfix.api.paths import Addresses, PathLink

from .candidates import IMAGES

_MKDOCS_PLUGINS = frozenset({"autolinks", "ezlinks", "roamlinks"})
_SETTINGS = re.compile(r"(?i)(?:doxy[^/]*|\.in|\.cfg|cmakelists\.txt)$")
_IMAGE_PATH = re.compile(r"(?m)^[^#\n]*IMAGE_PATH\b((?>.*\\\r?\n)*+.*)")


def is_found_by_name(
    project: Project, page: str, link: PathLink, found: list[tuple[str, str]]
) -> bool:
    """`found` has the basis and the file of each repair."""
    sites, bases = project.shared(Sites), {basis for basis, _ in found}
    if any(_doxygen_finds(project, page, link.target, file) for _, file in found):
        return True
    if bases == {"other-suffix"} and link.target.endswith(".md"):
        return sites.mentions(page, "recommonmark") and sites.sphinx_folder(page) is not None
    is_bare = bool(found) and "/" not in link.target and "slip" not in bases
    is_in_site = project.shared(Addresses).site(page) is not None
    return is_bare and is_in_site and not _MKDOCS_PLUGINS.isdisjoint(sites.mkdocs_words)


def _doxygen_finds(project: Project, page: str, written: str, file: str) -> bool:
    """It looks in the folders of `IMAGE_PATH`. A README has to work on the forge as well."""
    if not file.endswith(IMAGES) or "readme" in page.lower():
        return False
    folder, name = posixpath.split(file)
    is_namesake = name == posixpath.basename(written)
    return is_namesake and posixpath.basename(folder) in project.shared(_folders)


def _folders(project: Project) -> set[str]:
    settings = project.search("IMAGE_PATH", filter(_SETTINGS.search, project.paths))
    values = (each for path in settings for each in _IMAGE_PATH.findall(project.text(path) or ""))
    return {name for value in values for name in re.findall(r"[\w.-]+", value)}
