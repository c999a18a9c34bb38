"""Renames in Python."""
