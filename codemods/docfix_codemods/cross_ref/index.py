"""What the rule asks about a project, in one place."""

from functools import cached_property

from docfix.api import Project, Resolver, Symbol
from docfix.api.links import Modules, Names, Paths, Published, Sites

from .siblings import Siblings


class Index:
    """Get it with `project.shared(Index)`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.modules = project.shared(Modules)
        self.resolver = project.shared(Resolver)
        self.names = project.shared(Names)
        self.paths = project.shared(Paths)
        self.published = project.shared(Published)
        self.sites = project.shared(Sites)
        self._siblings: dict[Symbol | None, Siblings] = {}

    def names_in(self, owner: Symbol | None) -> Siblings:
        """Without an owner, they are the project's top modules."""
        if owner not in self._siblings:
            names = self.resolver.names(owner) if owner else self.modules.children("")
            self._siblings[owner] = Siblings(names)
        return self._siblings[owner]

    @cached_property
    def packages(self) -> list[str]:
        """The project's top packages."""
        return list(filter(self.modules.is_package, self.modules.children("")))
