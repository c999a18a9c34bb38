"""Select Python code with a fissix pattern or a libcst visitor; each loads on first use."""

from docfix.rewrite.cst import ConcreteTree
from docfix.rewrite.patterns import Match, PatternTree

__all__ = ["ConcreteTree", "Match", "PatternTree"]
