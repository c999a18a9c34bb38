"""What the rule asks about a project, in one place."""

import re
from functools import cached_property

from docfix.api import Language, Project, Resolver, Symbol
from docfix.api.links import LINKS, NAMES, Modules, Names, Paths, Published, Sites

from .siblings import Siblings

_BY_HAND = re.compile(r"\n\.\. (?:py:)?(?:class|function|data|exception|type):: (\w++)")
_CONFIGS = ("conf.py", ".toml", ".cfg", ".txt", "setup.py", "mkdocs.yml")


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

    def is_no_known_package(self, name: str) -> bool:
        """Tell whether a name is not imported, defined, required or named in settings."""
        if self.names.is_imported_package(name) or self.names.imports(name):
            return False
        configs = [path for path in self.project.paths if path.endswith(_CONFIGS)]
        word = re.compile(rb"\b%b\b" % re.escape(name).encode())
        is_required = self.project.search(word, self.project.search(name, configs))
        return not is_required and not self.names.definitions(name)

    @cached_property
    def defined(self) -> Siblings:
        """The names of all that the project defines outside functions."""
        found = self.project.collected(NAMES, self.project.sources(Language.PYTHON))
        return Siblings({name for _, names in found for name in names.defined})

    @cached_property
    def declared_unread(self) -> set[str]:
        """What directives declare by hand in strings that are assigned to `__doc__`."""
        paths = self.project.search("\n__doc__ = ", self.project.sources(Language.PYTHON))
        return {name for path in paths for name in _BY_HAND.findall(self.project.text(path) or "")}

    @cached_property
    def listed_bare(self) -> set[str]:
        """The paths that directives take from the current module, by their last name alone."""
        found = self.project.collected(LINKS, self.project.sources(Language.RST, Language.MARKDOWN))
        listed = (link for _, page in found for link in page.links if link.form == "directive")
        return {f"{link.module}.{link.target}" for link in listed if "." not in link.target}

    @cached_property
    def shows_inherited(self) -> bool:
        """Whether any directive may publish what a class inherits."""
        pages = self.project.sources(Language.RST, Language.MARKDOWN)
        is_default = "inherited-members" in self.sites.autodoc_defaults
        return is_default or bool(self.project.search(":inherited-members:", pages))

    @cached_property
    def libraries(self) -> Siblings:
        """The packages of other projects that the code imports."""
        found = self.project.collected(NAMES, self.project.sources(Language.PYTHON))
        modules = {module for _, names in found for module, level, _ in names.imported if not level}
        tops = {module.partition(".")[0] for module in modules}
        return Siblings(top for top in tops if not self.modules.exists(top))

    @cached_property
    def packages(self) -> list[str]:
        """The project's top packages."""
        return list(filter(self.modules.is_package, self.modules.children("")))
