"""Edits that take more than one splice: filling paragraphs, and renames in code."""
