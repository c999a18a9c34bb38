"""Python docstrings that stand apart from what they describe."""

from docfix.languages.python.attached import AttachedDoc, attached_docs

__all__ = ["AttachedDoc", "attached_docs"]
