"""pybind11 and nanobind bindings, as definitions with Python docstrings."""

from docfix.facts import Definition


def read_bindings(text: str, first_index: int) -> list[Definition]:
    return []
