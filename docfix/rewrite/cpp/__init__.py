"""Renames in C and C++."""
