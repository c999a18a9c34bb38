"""The project: its files, their cached facts, and the names that link them."""
