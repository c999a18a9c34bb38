"""Showing findings, diffs and summaries."""
