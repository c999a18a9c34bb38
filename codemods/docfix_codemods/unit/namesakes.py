"""Files that share a name, as a header, its source and its Python wrapper tend to."""

from __future__ import annotations

from docfix.api import Language, Project


class Namesakes:
    def __init__(self, project: Project) -> None:
        self._paths: dict[str, list[tuple[str, Language]]] = {}
        for language in (Language.PYTHON, Language.CPP):
            for path in project.sources(language):
                self._paths.setdefault(_stem(path), []).append((path, language))

    def of(self, path: str, language: Language | None = None) -> list[str]:
        alike = self._paths.get(_stem(path), ())
        return [other for other, own in alike if language in (None, own)]


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]
