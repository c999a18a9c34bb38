"""What a `conf.py` says about links. It is read, never run."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator
from fnmatch import fnmatchcase

from docfix.api import Language, Project

_LINKING_ROLES = frozenset({"obj", "py:obj", "any", "autolink"})


class SphinxConf:
    def __init__(self, project: Project, path: str) -> None:
        self.folder = posixpath.dirname(path)
        self.text = (path and project.text(path)) or ""
        self._values = list(_values(self.text))
        self.links_by_default = not _LINKING_ROLES.isdisjoint(self._strings("default_role"))
        self.resolves_more = "missing-reference" in self.text
        self._ignored = set(self._strings("nitpick_ignore"))
        for name in re.findall(r"""["']([\w./-]*nitpick[\w.-]*)["']""", self.text):
            listing = posixpath.normpath(posixpath.join(self.folder, name))
            if listing in project.paths:
                self._ignored.update((project.text(listing) or "").split())

    def ignores(self, target: str, role: str) -> bool:
        return target in self._ignored or any(
            _matches(pair[1], target) and (role == "obj" or _matches(pair[0], f"py:{role}"))
            for name, value in self._values
            if name == "nitpick_ignore_regex"
            for node in ast.walk(value)
            if isinstance(node, ast.Tuple | ast.List) and len(pair := _constants(node.elts)) == 2
        )

    def excludes(self, path: str) -> bool:
        relative = posixpath.relpath(path, self.folder or ".")
        return not relative.startswith("..") and any(
            fnmatchcase(relative, glob) or fnmatchcase(relative, f"{glob.rstrip('/')}/*")
            for glob in self._strings("exclude_patterns")
        )

    def _strings(self, setting: str) -> list[str]:
        nodes = [n for name, value in self._values if name == setting for n in ast.walk(value)]
        return _constants(nodes)


class SphinxConfs:
    """Get it with `project.shared(SphinxConfs)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        paths = [p for p in project.sources(Language.PYTHON) if posixpath.basename(p) == "conf.py"]
        signs = re.compile(rb"(?m)[Ss]phinx|^(?:extensions|project|nitpick\w+|html_theme) *=")
        self._paths = project.search(signs, paths)
        self._read: dict[str, SphinxConf] = {}

    def of(self, path: str) -> SphinxConf:
        """Give the nearest one, or an empty one if the project has none."""
        nearest = min(
            self._paths,
            key=lambda conf: (-_shared_depth(conf, path), conf.count("/")),
            default="",
        )
        if nearest not in self._read:
            self._read[nearest] = SphinxConf(self._project, nearest)
        return self._read[nearest]


def _shared_depth(first: str, second: str) -> int:
    return len(posixpath.commonpath([first, second]))


def _values(text: str) -> Iterator[tuple[str, ast.AST]]:
    """Yield what is assigned or added to each name."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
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
