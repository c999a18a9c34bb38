"""A `\\file` command that names another file than the one that it stands in."""

import posixpath
import re
from collections.abc import Iterable

from docfix.api import Finding, Project
from docfix.api.brackets import blanked
from docfix.api.paths import Addresses, PathLink
from docfix.api.words import slips

from .report import Repair, finding

_BARE_TAG = re.compile(r"[\\@]file[ \t]*+(?:\r?\n|\*/)")
_ANY_TAG = re.compile(r"[\\@]file\b")


def _documents_another(project: Project, written: str, others: Iterable[str]) -> bool:
    """A source file may hold the docs of its header, which then has no such command itself."""
    named = (path for path in others if f"/{path}".endswith(f"/{written}"))
    return any(not _ANY_TAG.search(project.text(path) or "") for path in named)


def check_file_tag(project: Project, page: str, link: PathLink) -> Finding | None:
    written = posixpath.normpath(link.target).lstrip("./")
    if f"/{page}".endswith(f"/{written}") or written.endswith(f"/{page}"):
        return None
    text = project.text(page) or ""
    if not blanked(text).strip():
        return None  # A file of nothing but docs describes others.
    if _BARE_TAG.search(text):
        return None  # That one is this file's.
    if any(sign in posixpath.basename(page).lower() for sign in ("template", ".in.", ".cmake.")):
        return None  # It names the file that it will be copied to.
    own, named = page.split("/"), written.split("/")
    stems = [each.partition(".")[0] for each in (own[-1], named[-1])]
    others = project.shared(Addresses).tree.with_stem(named[-1])
    if own[-1] == named[-1]:
        basis = "own-folder"
    elif stems[0] == stems[1] and _documents_another(project, written, others):
        return None
    elif stems[0] == stems[1] or (slips(*stems) <= 1 and not others):
        basis = "own-name"
    else:
        basis = "pasted-name"
    is_from_root = len(named) > 1 and named[0] == own[0]
    new = page if is_from_root else "/".join(own[-len(named) :])
    message = f"`\\file` names `{link.target}`, which is not this file"
    return finding(project, page, link.span, message, [Repair(basis, new, page)], certain=True)
