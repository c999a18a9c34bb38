"""What a `mkdocs.yml` says about pages. It is collected, because YAML is slow to read."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from docfix.core.model import Language
from docfix.project.collector import Collector
from docfix.project.file import File


class MkdocsConf(Struct, frozen=True, array_like=True):
    """`left_out` has a glob on each line."""

    docs_dir: str = "docs"
    left_out: str = ""
    snippet_bases: tuple[str, ...] = ()


def _collect(file: File) -> MkdocsConf:
    settings = _yaml(file.text)
    return MkdocsConf(
        _text(settings, "docs_dir", "docs"),
        f"{_text(settings, 'exclude_docs')}\n{_text(settings, 'draft_docs')}",
        tuple(_snippet_bases(settings.get("markdown_extensions"))),
    )


MKDOCS = Collector("mkdocs", _collect, MkdocsConf, (Language.MKDOCS,))


def _text(settings: dict[str, object], key: str, default: str = "") -> str:
    value = settings.get(key)
    return value if isinstance(value, str) else default


def _snippet_bases(extensions: object) -> Iterator[str]:
    """The extensions are a list of tables, or one table."""
    for table in extensions if isinstance(extensions, list) else [extensions]:
        match table:
            case {"pymdownx.snippets": {"base_path": str(folder)}}:
                yield folder
            case {"pymdownx.snippets": {"base_path": list(folders)}}:
                yield from (folder for folder in folders if isinstance(folder, str))


def _yaml(text: str) -> dict[str, object]:
    """Give the settings as texts, lists and tables. The base loader makes no object of a tag."""
    import yaml

    try:
        document = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}  # Another tool's broken settings are that tool's to report.
    return document if isinstance(document, dict) else {}
