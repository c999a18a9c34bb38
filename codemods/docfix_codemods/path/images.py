"""The images that Doxygen finds by their names, in the folders of its `IMAGE_PATH`."""

import posixpath
import re

from docfix.api import Project

_SETTINGS = re.compile(r"(?i)(?:doxy[^/]*|\.in|\.cfg|cmakelists\.txt)$")
_IMAGE_PATH = re.compile(r"(?m)^[^#\n]*IMAGE_PATH\b((?>.*\\\r?\n)*+.*)")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg")


def doxygen_finds(project: Project, page: str, written: str, file: str) -> bool:
    """A README has to work on the forge as well."""
    if not file.endswith(_IMAGES) or "readme" in page.lower():
        return False
    folder, name = posixpath.split(file)
    is_namesake = name == posixpath.basename(written)
    return is_namesake and posixpath.basename(folder) in project.shared(_folders)


def _folders(project: Project) -> set[str]:
    settings = project.search("IMAGE_PATH", filter(_SETTINGS.search, project.paths))
    values = (each for path in settings for each in _IMAGE_PATH.findall(project.text(path) or ""))
    return {name for value in values for name in re.findall(r"[\w.-]+", value)}
