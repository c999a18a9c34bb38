"""What a `conf.py` says about links. It is read, never run."""

import ast
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from docfix.analysis.python.modules import Modules
from docfix.analysis.python.served import parsed
from docfix.markup.link import Link
from docfix.markup.sphinx_links import DOTTED, is_linking_role
from docfix.project.project import Project

_GLOB_PARTS = {r"\*\*": ".*", r"\*": "[^/]*", r"\?": "[^/]"}


class SphinxConf:
    def __init__(self, project: Project, path: str) -> None:
        self.folder = posixpath.dirname(path)
        self.text = (path and project.text(path)) or ""
        self._values = list(_values(self.text))
        self._links_by_default = any(map(is_linking_role, self._strings("default_role")))
        domains = [value for name, value in self._values if name == "primary_domain"]
        self._is_about_python = not domains or "py" in _constants(domains)
        self._ignored = set(self._strings("nitpick_ignore"))
        self._prefixes = _prefixes(project.shared(Modules), [value for _, value in self._values])
        for name in re.findall(r"""["']([\w./-]*nitpick[\w.-]*)["']""", self.text):
            listing = posixpath.normpath(posixpath.join(self.folder, name))
            if listing in project.paths:
                self._ignored.update((project.text(listing) or "").split())

    def must_resolve(self, path: str, link: Link) -> bool:
        if link.form == "myst":
            is_link = "myst" in self.text and path.startswith(self.folder)
        elif link.form == "default-role":
            is_link = self._links_by_default or not link.assumed
        else:
            is_link = self._is_about_python or not link.assumed
        is_shortened = link.target.partition(".")[0] in self._prefixes
        return is_link and not is_shortened and not self._ignores(link.target, link.role)

    @cached_property
    def autodoc_defaults(self) -> dict[str, str]:
        """The options that every autodoc directive gets."""
        options = dict.fromkeys(self._strings("autodoc_default_flags"), "")
        for name, value in self._values:
            for key, item in _pairs(value) if name == "autodoc_default_options" else ():
                if getattr(item, "value", True) is not False:
                    options[key] = "".join(_constants([item]))
        return options

    @cached_property
    def galleries(self) -> tuple[str, ...]:
        """How the paths of sphinx-gallery's sources start."""
        pairs = (pair for _, value in self._values for pair in _pairs(value))
        named = [node for key, item in pairs if key == "examples_dirs" for node in ast.walk(item)]
        return tuple(
            f"{posixpath.normpath(posixpath.join(self.folder, each))}/"
            for each in _constants(named)
        )

    def _ignores(self, target: str, role: str) -> bool:
        return target in self._ignored or any(
            _matches(targets, target) and (role == "obj" or _matches(roles, f"py:{role}"))
            for roles, targets in self._ignored_patterns
        )

    @cached_property
    def _ignored_patterns(self) -> list[list[str]]:
        return [
            pair
            for name, value in self._values
            if name == "nitpick_ignore_regex"
            for node in ast.walk(value)
            if isinstance(node, ast.Tuple | ast.List) and len(pair := _constants(node.elts)) == 2
        ]

    def excludes(self, path: str) -> bool:
        inside = posixpath.join(self.folder, "")
        return path.startswith(inside) and any(
            _matches(pattern, path.removeprefix(inside)) for pattern in self._excluded
        )

    @cached_property
    def _excluded(self) -> list[str]:
        return [f"{_as_pattern(glob)}(?:/.*)?" for glob in self._strings("exclude_patterns")]

    def _strings(self, setting: str) -> list[str]:
        nodes = [n for name, value in self._values if name == setting for n in ast.walk(value)]
        return _constants(nodes)


def _prefixes(modules: Modules, values: list[ast.AST]) -> set[str]:
    """Find the short names that a table maps to paths, for an extension to expand in links."""
    return {
        key
        for value in values
        for key, item in _pairs(value)
        for path in _constants([item])
        if not modules.is_package(key) and re.fullmatch(DOTTED, path)
        if "." in path or modules.exists(path)
    }


def _pairs(value: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Yield the entries of the tables in a value, however they are written."""
    for node in ast.walk(value):
        match node:
            case ast.Dict(keys, items):
                for key, item in zip(keys, items, strict=True):
                    yield from ((name, item) for name in _constants([key] if key else []))
            case ast.Call(func=ast.Name("dict"), keywords=keywords):
                yield from ((each.arg, each.value) for each in keywords if each.arg)
            case ast.Tuple([ast.Constant(str(name)), item]):
                yield name, item


def _as_pattern(glob: str) -> str:
    """In Sphinx's globs, only `**` reaches into folders."""
    pattern = re.escape(glob.rstrip("/"))
    for part, meaning in _GLOB_PARTS.items():
        pattern = pattern.replace(part, meaning)
    return pattern


def _values(text: str) -> Iterator[tuple[str, ast.AST]]:
    """Yield what is assigned or added to each name."""
    for node in ast.walk(parsed(text)):
        match node:
            case (
                ast.Assign(targets=[ast.Name(name)], value=value)
                | ast.AugAssign(target=ast.Name(name), value=value)
                | ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value)
                | ast.Call(func=ast.Attribute(value=ast.Name(name)), args=[value])
            ):
                yield name, value


def _constants(nodes: list[ast.AST] | list[ast.expr]) -> list[str]:
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def _matches(pattern: str, text: str) -> bool:
    try:
        return bool(re.fullmatch(pattern, text))
    except re.error:
        return False
