"""tree-sitter helpers for codemods that read `File.tree` or `File.syntax`."""

from docfix.languages.syntax import captures, span_of

__all__ = ["captures", "span_of"]
