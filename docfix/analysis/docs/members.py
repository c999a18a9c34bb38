"""Which members a directive publishes along with a module or class."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal

from docfix.analysis.python.resolver import Resolver, Symbol, namesakes

# "maybe" stands for what only a build shows, such as a template's choice of members.
Status = Literal["no", "maybe", "yes"]
_ORDER: tuple[Status, ...] = ("no", "maybe", "yes")
_DECLARED = re.compile(r"\.\. (?:py:)?(?:auto)?(?:attribute|method|property|data)::\s++(\w++)")
_ENTRY = re.compile(r"(?m)^[ \t]*+(?:\.\. (?!rubric)\S++\s++)?~?(\w++)[ \t]*+(?:[:(]|$)")


def best_status(*statuses: Status) -> Status:
    return max(statuses, key=_ORDER.index, default="no")


@lru_cache(maxsize=256)
def named_in(option: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", option))


def autodoc_member(
    resolver: Resolver, owner: Symbol, name: str, member: Symbol, options: Mapping[str, str]
) -> Status:
    """Decide as autodoc does, by the options of the directive that documents the owner."""
    if name in named_in(options.get("exclude-members", "")):
        return "no"
    chosen = ("members", "private-members", "special-members")
    if any(name in named_in(options.get(option, "")) for option in chosen):
        return "yes"
    inherits = owner.definition is not None and "inherited-members" in options
    if member.definition is None or options.get("members", "" if inherits else "none"):
        return "no"
    if owner.definition is None:
        status = _in_module(resolver, owner, name, member, options)
    else:
        status = "yes" if inherits or _is_own(owner, member) else "no"
    if status != "no" and name.startswith("_"):
        kind = "special-members" if name.endswith("__") else "private-members"
        return "maybe" if kind in options or name.endswith("__") else "no"
    return _if_documented(resolver, owner, member, options) if status == "yes" else status


def mkdocstrings_member(
    resolver: Resolver, owner: Symbol, name: str, member: Symbol, words: Collection[str]
) -> Status:
    """`words` are those of the site's settings and of the directive's options."""
    if member.definition is None:
        return "maybe" if "show_submodules" in words else "no"
    if owner.definition and not _is_own(owner, member):
        return "maybe" if "inherited_members" in words else "no"
    if not owner.definition and member.module != owner.module:
        listed = resolver.listed(owner)
        if listed is None or name not in listed:
            is_computed = listed is None and owner.file and "__all__" in owner.file.text
            return "maybe" if is_computed or "members" in words else "no"
    is_chosen = name.startswith("_") or f"^{name}" in words or "members" in words
    return "yes" if _docs(member) and not is_chosen else "maybe"


def _is_own(owner: Symbol, member: Symbol) -> bool:
    holder, own = owner.definition, member.definition
    return bool(holder and own and member.file is owner.file and own.parent == holder.index)


def _docs(member: Symbol) -> list[str]:
    places = (each.doc for each in namesakes(member) if each.doc)
    return [member.file.read(place.span) for place in places if member.file]


def _in_module(
    resolver: Resolver, owner: Symbol, name: str, member: Symbol, options: Mapping[str, str]
) -> Status:
    if owner.file and "__all__" in owner.file.members(None) and "ignore-module-all" not in options:
        listed = resolver.listed(owner)
        if listed is not None and name not in listed:
            return "no"
        # The docstring of a variable stays behind in the module that assigns it.
        is_data = member.definition is not None and member.definition.kind == "variable"
        return "maybe" if listed is None or (is_data and member.module != owner.module) else "yes"
    if member.module == owner.module or "imported-members" in options:
        return "yes"
    # autodoc goes by `__module__`, which some packages set to the public place.
    files = (each.file for each in (owner, member))
    return "maybe" if any(file and "module__" in file.text for file in files) else "no"


def _if_documented(
    resolver: Resolver, owner: Symbol, member: Symbol, options: Mapping[str, str]
) -> Status:
    own, file = member.definition, member.file
    assert own and file
    docs = _docs(member)
    if any(":meta private:" in doc for doc in docs):
        return "no"
    if docs:
        return "yes"
    if "undoc-members" in options:
        return (
            "yes" if namesakes(member) else "maybe"
        )  # What only `__init__` assigns needs a comment.
    if own.kind == "variable" or own.decorators or own.bases or "__doc__" in file.text:
        return "maybe"
    # A method takes the docstring of the one that it overrides.
    overrides = any(
        base.symbol is None or resolver.member(base.symbol, own.name).status != "missing"
        for base in (resolver.bases(owner) if owner.definition else ())
    )
    return "maybe" if overrides else "no"


def docstring_member(owner: Symbol, name: str) -> Status:
    """Find a member that the docstring of its class or module declares."""
    file, own = owner.file, owner.definition
    if file is None:
        return "no"
    constructors = file.members(own).get("__init__", []) if own else []
    places = [own.doc if own else file.outline.doc, *(each.doc for each in constructors)]
    status: Status = "no"
    for place in filter(None, places):
        text = file.read(place.span)
        if name in text:
            if name in _found_by(_DECLARED, text):
                return "yes"
            # Whether an entry under `Attributes` makes a target depends on the extension.
            status = "maybe" if name in _found_by(_ENTRY, text) else status
    return status


@lru_cache(maxsize=512)
def _found_by(pattern: re.Pattern[str], text: str) -> frozenset[str]:
    """A class's docstring is asked about each of its members."""
    return frozenset(pattern.findall(text))
