"""A link to an object of the project, with a role that Sphinx does not have."""

import re
from functools import cached_property

from docfix.api import Edit, File, Finding, Language, Project, Span
from docfix.api.links import Link, documented_at, meant_role

from .index import Index
from .report import GRADES, RULE, runs_on

_ADDED = re.compile(
    r"""(?:add_role(?:_to_domain)?|add_generic_role|register_\w++|add_\w+_type)\(([^()]*+)"""
    r"|\.\. role::[ \t]*+(\S++)"
)


class Roles:
    """Get it with `project.shared(Roles)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._index = project.shared(Index)

    def check(self, file: File, link: Link) -> Finding | None:
        scopes = ["", f"{link.module}.", f"{link.module}.{link.owner}."]
        if link.anywhere:
            starts = self._index.names.definitions(link.target.partition(".")[0])
            scopes += (f"{each.full_name.rpartition('.')[0]}." for each in starts)
        if not any(self._index.resolver.lookup(each + link.target).symbol for each in scopes):
            return None
        if link.role in self._added or self._index.sites.mentions(file.path, link.role):
            return None
        opening = file.text.rfind("`", 0, link.span.start) - 1
        span, right = Span(opening - len(link.role), opening), meant_role(link.role)
        edit = Edit(file.path, span, right)
        title, doubts = f"Write the role `{right}`", runs_on(file, link.span)
        fix = GRADES.fix(self._project, "role-slip", title, [edit], doubts)
        holder = documented_at(file, span)
        message = f"`{link.target}` leads nowhere: Sphinx has no role `{link.role}`"
        symbol = holder.qualified_name if holder else ""
        return Finding(RULE, file.path, span, message, (), (fix,), symbol)

    @cached_property
    def _added(self) -> set[str]:
        """The words with which the project's extensions and pages define roles."""
        project = self._project
        paths = project.search("role", project.sources(Language.PYTHON, Language.RST))
        calls = (found for path in paths for found in _ADDED.findall(project.text(path) or ""))
        return {word for call in calls for word in re.findall(r"\w+", " ".join(call))}
