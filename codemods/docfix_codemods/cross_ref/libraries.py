"""Links into another project, whose name is misspelt."""

from docfix.api import Finding, is_english
from docfix.api.links import Link

from .index import Index
from .report import Repair, finding

_SHORTEST = 6  # Libraries with shorter names are often a letter apart.


def misspelt_library(index: Index, path: str, link: Link) -> Finding | None:
    head, dot, rest = link.target.partition(".")
    if not dot or len(head) < _SHORTEST or link.form != "role" or not head.islower():
        return None
    if link.anywhere or index.modules.exists(head) or index.names.is_imported_package(head):
        return None
    meant = [name for name in index.libraries.near(head) if name[0] == head[0]]
    is_variable = is_english(head) or f"{head}s" in meant
    if len(meant) != 1 or is_variable or not index.is_no_known_package(head):
        return None
    file, repair = index.project.file(path), Repair(f"{meant[0]}.{rest}", "library-slip")
    cause = f"the code imports `{meant[0]}`, and no `{head}`"
    return finding(index.project, file, link, cause, None, [repair]) if file else None
