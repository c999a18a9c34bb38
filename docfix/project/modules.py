"""Which Python module each file is."""

from __future__ import annotations

from docfix.model import Language
from docfix.project.project import Project


class Modules:
    """Names modules from the layout alone, so `src/`, `python/` and monorepos need no settings."""

    def __init__(self, project: Project) -> None:
        paths = project.sources(Language.PYTHON)
        self._packages = {
            path.rpartition("/")[0] for path in paths if _stem(path).endswith("/__init__")
        }
        self._paths: dict[str, list[str]] = {}
        for path in paths:
            self._paths.setdefault(self.name_of(path), []).append(path)
        self._parents = {
            name.rsplit(".", up)[0] for name in self._paths for up in range(1, name.count(".") + 1)
        }

    def name_of(self, path: str) -> str:
        """Count from the outermost package; folders below it need no `__init__`."""
        parts = _stem(path).removesuffix("/__init__").split("/")
        depths = range(1, len(parts))
        top = next((n for n in depths if "/".join(parts[:n]) in self._packages), len(parts))
        return ".".join(parts[top - 1 :])

    def paths_of(self, module: str) -> list[str]:
        return self._paths.get(module, [])

    def exists(self, module: str) -> bool:
        return module in self._paths or module in self._parents

    def absolute(self, path: str, module: str, level: int) -> str:
        """Turn the module of a relative import in a file into a full name."""
        if not level:
            return module
        parts = self.name_of(path).split(".")
        up = level - 1 if _stem(path).endswith("__init__") else level
        base = parts[: max(len(parts) - up, 0)]
        return ".".join([*base, module] if module else base)


def _stem(path: str) -> str:
    return path.rpartition(".")[0]
