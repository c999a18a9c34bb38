"""Read calls and blocks out of C or C++ text without parsing the file."""

from docfix.languages.cpp.brackets import bracketed, in_comment, skip_gap

__all__ = ["bracketed", "in_comment", "skip_gap"]
