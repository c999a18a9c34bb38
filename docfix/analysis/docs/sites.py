"""How the tools that build a project's docs treat a page and its links."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property

from docfix.analysis.docs.mkdocs_conf import MKDOCS, MkdocsConf
from docfix.analysis.docs.sphinx_conf import SphinxConf
from docfix.core.model import Language
from docfix.core.settings import is_glob, matches
from docfix.languages.known import PAGES, language_of
from docfix.markup.link import Link
from docfix.project.project import Project

_SPHINX_SIGNS = re.compile(rb"(?m)[Ss]phinx|^(?:extensions|project|nitpick\w+|html_theme) *=")
_MKDOCS = re.compile(r"mkdocs[\w.-]*\.ya?ml$")
_BUILD_SCRIPT = re.compile(r"(?:Makefile|tox\.ini|noxfile\.py|(?:mkdocs|readthedocs)[\w.-]*ml)$")
_GENERATORS = re.compile(
    rb"api[-_]?(?:doc|gen)|autoapi|automodapi|autodoc2|gen-files|api-autonav|build_modref"
)
_REGISTERS = re.compile(rb"\.register_(?:url|anchor)\(")
_BY_MODULE = re.compile(rb"(?:[-._]|import )apidoc\b|autoapi|autodoc2|api-autonav|build_modref")


def has_page_per_module(project: Project) -> bool:
    """Tell whether the build runs a tool that is known to write a page for each public module."""
    scripts = (p for p in project.paths if p.endswith("conf.py") or _BUILD_SCRIPT.search(p))
    return bool(project.search(_BY_MODULE, scripts))


class Sites:
    """Get it with `project.shared(Sites)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        paths = [p for p in project.sources(Language.PYTHON) if posixpath.basename(p) == "conf.py"]
        self._conf_paths = project.search(_SPHINX_SIGNS, paths)
        self._confs: dict[str, SphinxConf] = {}
        self._nearest: dict[str, str] = {}

    def excludes(self, path: str) -> bool:
        """Tell whether Sphinx or mkdocs is told to leave a file out."""
        return self._sphinx(path).excludes(path) or any(
            path.startswith(folder) and matches(globs, path.removeprefix(folder))
            for folder, globs in self._left_out_by_mkdocs
        )

    def must_resolve(self, path: str, link: Link) -> bool:
        """Tell whether the settings make it a link to a Python object, and do not excuse it."""
        if link.form == "relative" or (link.form == "mkdocstrings" and link.assumed):
            option = "relative_crossrefs" if link.form == "relative" else "scoped_crossrefs"
            return option in self.mkdocs_words
        if link.form == "mkdocstrings" and self._conf_paths and not self.uses_mkdocs:
            return False  # Sphinx shows the brackets, whatever stands in them.
        return self._sphinx(path).must_resolve(path, link)

    def is_built(self, path: str, link: Link) -> bool:
        """Tell whether a link's tool reads its page, or may take docstrings from its module."""
        if link.form == "mkdocstrings":
            return path.startswith(self._usual_folders) or (
                self.uses_mkdocs and language_of(path) is Language.PYTHON
            )
        conf = self._sphinx(path)
        is_below = path.startswith(f"{conf.folder}/".lstrip("/"))
        return bool(conf.text) and (is_below or language_of(path) is Language.PYTHON)

    @cached_property
    def _usual_folders(self) -> tuple[str, ...]:
        return tuple(posixpath.join(posixpath.dirname(p), "docs/") for p in self._mkdocs_paths)

    def mentions(self, path: str, word: str) -> bool:
        """Tell whether the `conf.py` of a file quotes a word."""
        return any(quote + word + quote in self._sphinx(path).text for quote in "'\"")

    @cached_property
    def autodoc_defaults(self) -> dict[str, str]:
        confs = map(self._sphinx, self._conf_paths)
        return {name: value for conf in confs for name, value in conf.autodoc_defaults.items()}

    @cached_property
    def generates_pages(self) -> bool:
        """Tell whether the build writes pages of directives that the repository does not hold."""
        scripts = [path for path in self._project.paths if _BUILD_SCRIPT.search(path)]
        return bool(self._project.search(_GENERATORS, [*self._conf_paths, *scripts]))

    @property
    def uses_mkdocs(self) -> bool:
        return bool(self._mkdocs_paths)

    @cached_property
    def _mkdocs_paths(self) -> list[str]:
        return [path for path in self._project.paths if _MKDOCS.search(path)]

    @cached_property
    def mkdocs_words(self) -> set[str]:
        """The words of mkdocs' settings, less the options that are off. A filter keeps its `^`."""
        texts = (self._project.text(path) or "" for path in self._mkdocs_paths)
        return {
            word for text in texts for word in re.findall(r"(\^?\w++)(?!: *+(?i:false|no)\b)", text)
        }

    def resolves_more(self, path: str) -> bool:
        """Tell whether the project's own code takes over links, or sets every page's module."""
        text = self._sphinx(path).text
        if "missing-reference" in text or ("rst_prolog" in text and "module::" in text):
            return True
        if not text:
            return self._hooks_register_links
        return any(name in text for name in self._resolving_extensions)

    @cached_property
    def _hooks_register_links(self) -> bool:
        scripts = self._project.sources(Language.PYTHON) if "hooks" in self.mkdocs_words else ()
        return bool(self._project.search(_REGISTERS, self._project.search("mkdocs", scripts)))

    @cached_property
    def _resolving_extensions(self) -> set[str]:
        """How `conf.py` would end the name of a module that handles links, or of its package."""
        paths = self._project.search("missing-reference", self._project.sources(Language.PYTHON))
        names = (name for path in paths for name in path.removesuffix(".py").split("/")[-2:])
        return {f"{lead}{name}{end}" for name in names for end in "'\"" for lead in (".", end)}

    def _sphinx(self, path: str) -> SphinxConf:
        """Give the nearest `conf.py`, or an empty one if the project has none."""
        if path not in self._nearest:
            self._nearest[path] = min(
                self._conf_paths,
                key=lambda conf: (-len(posixpath.commonpath([conf, path])), conf.count("/")),
                default="",
            )
        nearest = self._nearest[path]
        if nearest not in self._confs:
            self._confs[nearest] = SphinxConf(self._project, nearest)
        return self._confs[nearest]

    def sphinx_folder(self, path: str) -> str | None:
        """Give the folder of the nearest `conf.py`. A page has to stand in it."""
        conf = self._sphinx(path)
        is_outside = language_of(path) in PAGES and not path.startswith(
            f"{conf.folder}/".lstrip("/")
        )
        return None if is_outside or not conf.text else conf.folder

    @cached_property
    def mkdocs_folders(self) -> dict[str, str]:
        """The folder of the pages of each `mkdocs.yml`."""
        return {
            path: posixpath.normpath(f"/{path}/../{settings.docs_dir}")[1:]
            for path, settings in self._mkdocs.items()
        }

    @cached_property
    def snippet_folders(self) -> list[str]:
        """The `base_path` of each `mkdocs.yml`. Without one, it is wherever the build may run."""
        folders = []
        for path, settings in self._mkdocs.items():
            places = {"$config_dir": ".", "$docs_dir": settings.docs_dir}
            bases = settings.snippet_bases
            given = [posixpath.normpath(f"/{path}/../{places.get(b, b)}")[1:] for b in bases]
            folders += given or [posixpath.dirname(path), ""]
        return folders

    @cached_property
    def _mkdocs(self) -> dict[str, MkdocsConf]:
        paths = self._project.sources(Language.MKDOCS)
        return dict.fromkeys(paths, MkdocsConf()) | dict(self._project.collected(MKDOCS, paths))

    @cached_property
    def _left_out_by_mkdocs(self) -> list[tuple[str, tuple[str, ...]]]:
        found = []
        for path, settings in self._mkdocs.items():
            globs = (".*", "/templates/", *filter(is_glob, settings.left_out.split("\n")))
            found.append((f"{self.mkdocs_folders[path]}/".lstrip("/"), globs))
        return found
