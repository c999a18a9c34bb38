"""Select Python code with a fissix pattern or a libcst visitor. Both libraries load on first use."""

from docfix.rewrite.cst import ConcreteTree
from docfix.rewrite.patterns import Match, PatternTree

__all__ = ["ConcreteTree", "Match", "PatternTree"]
