"""Finds where documentation and code disagree, and rewrites the one that is wrong."""
