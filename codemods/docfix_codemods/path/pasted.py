"""A page that a tool pastes into another, from where its links start."""

import posixpath
import re

from docfix.api import Language, Project
from docfix.api.paths import Addresses, PathLink

_FRONT_MATTER = re.compile(r"\A---\n(?s:.*?)\n---\n")


def works_where_pasted(project: Project, page: str, link: PathLink) -> bool:
    """Tell whether a longer page holds all of this one, and the link leads somewhere from there."""
    addresses = project.shared(Addresses)
    others = project.shared(_Pages).holding(page)
    return any(addresses.target(other, link) is not None for other in others)


class _Pages:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._holding: dict[str, list[str]] = {}

    def holding(self, page: str) -> list[str]:
        if page not in self._holding:
            project, lines = self._project, self._lines(page)
            others = project.search(max(lines, key=len), project.sources(Language.MARKDOWN))
            self._holding[page] = [
                other
                for other in others
                if posixpath.dirname(other) != posixpath.dirname(page)
                and lines < self._lines(other)
            ]
        return self._holding[page]

    def _lines(self, page: str) -> set[str]:
        """The tool may put the titles at another level."""
        text = _FRONT_MATTER.sub("", self._project.text(page) or "")
        return {"", *(line.lstrip("#").strip() for line in text.split("\n"))}
