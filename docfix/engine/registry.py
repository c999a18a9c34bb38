"""Find codemods through the `docfix.codemods` entry point, the built-in ones like any other."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path

from docfix.core.errors import DocfixError, unknown_name
from docfix.project.codemod import Codemod


@cache
def installed_codemods() -> dict[str, Codemod]:
    codemods: dict[str, Codemod] = {}
    entries = entry_points(group="docfix.codemods")
    # The built-in rules come first, so that a repeated name is blamed on the plugin.
    for entry in sorted(entries, key=lambda entry: entry.value != "docfix_codemods"):
        try:
            offered = list(_offered(entry.load()))
        except Exception as error:
            raise DocfixError(f"the plugin {entry.value} cannot be loaded: {error!r}") from error
        for codemod in offered:
            if codemods.setdefault(codemod.name, codemod) is not codemod:
                raise DocfixError(f"the plugin {entry.value} repeats the rule '{codemod.name}'")
    return dict(sorted(codemods.items()))


def _offered(target: object) -> Iterator[Codemod]:
    """An entry point names a codemod, a module with a `CODEMOD`, or a package of such modules."""
    own = getattr(target, "CODEMOD", target)
    if isinstance(own, Codemod):
        yield own
        return
    if not hasattr(target, "__path__"):
        raise TypeError("it is not a Codemod, and has no CODEMOD that is one")
    package = vars(target)
    for found in pkgutil.iter_modules(package["__path__"], f"{package['__name__']}."):
        if codemod := getattr(import_module(found.name), "CODEMOD", None):
            yield codemod


def explanation(rule: str) -> str:
    """Give a rule's own text, or its page of the manual: in the wheel, else in the checkout."""
    codemods = installed_codemods()
    if rule not in codemods:
        raise DocfixError(unknown_name("rule", rule, codemods))
    if codemods[rule].explanation:
        return codemods[rule].explanation
    for pages in (files("docfix_codemods") / "pages", Path(__file__).parents[2] / "docs/codemods"):
        if (page := pages / f"{rule}.md").is_file():
            return page.read_text("utf-8")
    return codemods[rule].summary
