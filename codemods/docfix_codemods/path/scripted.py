"""Pages that a script writes under names that it works out, and which so cannot be seen."""

import posixpath
import re
from collections.abc import Callable
from functools import cache

from docfix.api import Project
from docfix.api.paths import PATH_LINKS, Addresses, PathLink

from .candidates import candidates
from .doubts import MOST_SLIPS

# As in `name + ".md"`, `f"{name}.md"`, `"%s.md"` and `$name.md`.
_COMPUTED_NAME = re.compile(r"""(?:\+ ?["']|\}|%s|\$\w++"?)(\.(?:md|rst))\b""")
_WRITES = {
    ".py": re.compile(r"""[,(=] ?["']w[bt+]?["']|\.write_text\("""),
    ".sh": re.compile(r"""> ?"?[\w./-]*+\$"""),
}


def may_be_scripted(project: Project, page: str, link: PathLink) -> bool:
    """A few links may be left over from deleted pages. Many, beside such a script, are its own."""
    if _sibling(project.shared(Addresses), page, link) is None:
        return False
    return project.shared(_is_filled)(posixpath.dirname(page), posixpath.splitext(page)[1])


def _sibling(addresses: Addresses, page: str, link: PathLink) -> str | None:
    """Give the path of a link to a page of the same folder and suffix."""
    base = addresses.base(page, link)
    if base is None or not link.target:
        return None
    path = addresses.path(base, link)
    is_alike = link.form == "address" and posixpath.splitext(path)[1] == posixpath.splitext(page)[1]
    is_beside = posixpath.dirname(path) == posixpath.dirname(page)
    return path if is_beside and (is_alike or link.form == "page") else None


def _is_filled(project: Project) -> Callable[[str, str], bool]:
    addresses = project.shared(Addresses)

    @cache
    def holds(folder: str, suffix: str) -> bool:
        paths = [posixpath.join(folder, name) for name in addresses.tree.children(folder)]
        if not any(_writes_pages(project, path, suffix) for path in paths):
            return False
        missing = {
            path
            for page, links in project.collected(PATH_LINKS, paths)
            if page.endswith(suffix)
            for link in links
            if (path := _sibling(addresses, page, link))
            and addresses.target(page, link) is None
            and not candidates(addresses, page, link, path)
        }
        return len(missing) > MOST_SLIPS

    return holds


def _writes_pages(project: Project, script: str, suffix: str) -> bool:
    writes = _WRITES.get(posixpath.splitext(script)[1])
    if writes is None:
        return False
    text = project.text(script) or ""
    return suffix in _COMPUTED_NAME.findall(text) and bool(writes.search(text))
