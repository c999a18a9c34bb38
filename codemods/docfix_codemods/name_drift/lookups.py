"""A function that C++ registers under a string, and Python looks up under a near miss of it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from docfix.api import Edit, Evidence, Finding, Language, Project, Rename
from docfix.api.words import Likeness, likeness

from .contracts import Place, native_facts, places
from .fixes import RULE, Offer, code_fixes, left_to_check, plain
from .mentions import Attributes, mentions_in_targets, says_lookup, string_lookups
from .narrowing import targets
from .preference import closest, is_preferred, whole_word

# A module that fills itself with all functions registered under a prefix.
_FILLED = re.compile(r"""\(\s*+["']([\w.]++)["']\s*+,\s*+__name__\s*+\)""")
_SHARE_OF_A_LOOKUP = 0.8


class Use(NamedTuple):
    """`name` is the full registered name. Through a module, `place` spells only its end."""

    name: str
    place: Place
    callee: str = ""
    module: str = ""


def find(project: Project) -> Iterator[Finding]:
    if not any(each.lookups or each.attributes for _, each in project.shared(mentions_in_targets)):
        return
    registry = project.shared(Registry)
    for use in registry.uses():
        if use.name not in registry.names and (meant := registry.meant_by(use)):
            yield _finding(project, use, registry.names[meant])


class Registry:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.names: dict[str, Place] = {}
        self.prefixes: set[str] = set()
        self.pasted: set[str] = set()
        self.extensions: set[str] = set()
        self._answers: dict[tuple[str, str, str], str] = {}
        self._lookup_functions: dict[str, bool] = {}
        self._prefixes_of: dict[str, list[str]] = {}
        for path, native in project.shared(native_facts).items():
            self.prefixes.update(native.prefixes)
            self.pasted.update(native.pasted)
            self.extensions.update(native.modules)
            for place in places(path, native.registered):
                self.names.setdefault(place.name, place)

    @cached_property
    def _neighbours(self) -> dict[tuple[str, ...], list[str]]:
        neighbours: dict[tuple[str, ...], list[str]] = {}
        for name in self.names:
            for bucket in _buckets(name):
                neighbours.setdefault(bucket, []).append(name)
        return neighbours

    def uses(self) -> Iterator[Use]:
        for path, mentions in self.project.shared(mentions_in_targets) if self.names else ():
            for lookup in mentions.lookups:
                yield Use(lookup.name, Place(lookup.name, path, lookup.offset), lookup.callee)
            for attributes in mentions.attributes:
                module = self._module(path, attributes)
                prefixes = self._prefixes(module, attributes.module)
                for place in places(path, attributes.names) if prefixes else ():
                    names = [prefix + place.name for prefix in prefixes]
                    name = next((name for name in names if name in self.names), names[0])
                    yield Use(name, place, module=module)

    @cached_property
    def _python(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self.project.sources(Language.PYTHON):
            by_name.setdefault(posixpath.basename(path.removesuffix("/__init__.py")), []).append(
                path
            )
        return by_name

    def _module(self, importer: str, attributes: Attributes) -> str:
        """Give the path of an imported module, or nothing for one that has no source."""
        stem = attributes.module.replace(".", "/")
        if attributes.level:
            stem = posixpath.normpath(f"{importer}/{'../' * attributes.level}{stem}")
        last = posixpath.basename(stem)
        paths = self._python.get(f"{last}.py", []) + self._python.get(last, [])
        endings = (f"/{stem}.py", f"/{stem}/__init__.py")
        return next((path for path in paths if f"/{path}".endswith(endings)), "")

    def _prefixes(self, path: str, module: str) -> list[str]:
        if not path:
            return [""] if module.rpartition(".")[2] in self.extensions else []
        if path not in self._prefixes_of:
            found = _FILLED.findall(self.project.text(path) or "")
            self._prefixes_of[path] = [f"{prefix}." for prefix in found]
        return self._prefixes_of[path]

    def meant_by(self, use: Use) -> str:
        key = (use.name, use.callee, use.module)
        if key not in self._answers:
            meant = "" if self._is_pasted(use.name) else self._near_miss(use)
            is_stray = meant and self._is_lookup(use) and not self._exists(use)
            self._answers[key] = meant if is_stray else ""
        return self._answers[key]

    def _ends(self, name: str) -> list[str]:
        """Give what would have to follow a prefix, as in `"op." #end`, to make up a name."""
        cuts = (at + 1 for at, character in enumerate(name) if character in "._")
        return [name, *(name[cut:] for cut in cuts if name[:cut] in self.prefixes)]

    def _is_pasted(self, name: str) -> bool:
        return not self.pasted.isdisjoint(self._ends(name))

    def _near_miss(self, use: Use) -> str:
        last = use.name.rpartition(".")[2]
        same_start, same_end, moved = (self._neighbours.get(b, []) for b in _buckets(use.name))
        siblings = (name for name in same_start + same_end if abs(len(name) - len(use.name)) < 4)
        apart, other = closest(last, (name.rpartition(".")[2] for name in siblings))
        # A letter in front or behind makes another function of a family, as in `fft` and `ifft`.
        if apart <= 2 and likeness(last, other) not in (Likeness.RELATED, Likeness.SHORT):
            return use.name.removesuffix(last) + other
        apart, other = closest(use.name, moved if use.callee else ())
        return other if apart <= 1 else ""

    def _is_lookup(self, use: Use) -> bool:
        """A function looks up if its name says so, or if nearly all its strings are registered."""
        if not use.callee or (says_lookup(use.callee) and "." in use.name):
            return True
        if use.callee not in self._lookup_functions:
            strings = self._strings_given_to(use.callee)
            known = len(strings & self.names.keys())
            # With a name that says so, one stray among few strings is no evidence against it.
            lookups = len(strings) - says_lookup(use.callee)
            self._lookup_functions[use.callee] = known >= _SHARE_OF_A_LOOKUP * lookups
        return self._lookup_functions[use.callee]

    def _strings_given_to(self, callee: str) -> set[str]:
        project = self.project
        others = set(project.sources(Language.PYTHON)) - project.shared(targets)
        found = [mentions.lookups for _, mentions in self.project.shared(mentions_in_targets)]
        found += [string_lookups(project.text(p) or "") for p in project.search(callee, others)]
        return {lookup.name for lookups in found for lookup in lookups if lookup.callee == callee}

    def _exists(self, use: Use) -> bool:
        """Tell whether anything that was not recognised may provide the name after all."""
        project = self.project
        if use.module and project.search(whole_word(use.place.name), [use.module]):
            return True
        compiled = project.sources(Language.CPP)
        if any(project.search(f'"{end}"', compiled) for end in self._ends(use.name)):
            return True
        return _is_registered_by_python(project, use)


def _buckets(name: str) -> tuple[tuple[str, ...], ...]:
    """A near miss keeps its name space and one end of its last part, or all of that part."""
    space, _, last = name.rpartition(".")
    return (space, "start", last[:1].lower()), (space, "end", last[-1:].lower()), (last,)


def _is_registered_by_python(project: Project, use: Use) -> bool:
    name, last = re.escape(use.name), re.escape(use.name.rpartition(".")[2])
    registers = re.compile(rf"""(\w*regist\w*)\(\s*+(?:\w++=)?["']{name}["']""")
    implicit = re.compile(rf"regist[\w.]*+(?:\([^()]*+\))?\s++def {last}\(")
    for path in project.search(use.name, project.sources(Language.PYTHON)):
        text = project.text(path) or ""
        if set(registers.findall(text)) - {use.callee} or implicit.search(text):
            return True
    return False


def _finding(project: Project, use: Use, registered: Place) -> Finding:
    place = use.place
    new = registered.name.removeprefix(use.name.removesuffix(place.name))
    offers: list[Offer] = [
        (f"Look up `{registered.name}`", plain(Edit(place.path, place.span, new))),
    ]
    last, rival = use.name.rpartition(".")[2], registered.name.rpartition(".")[2]
    spelt = registered.name if use.callee else rival
    # The registration can give way only if nothing relies on it.
    if not project.search(
        whole_word(spelt), project.search(spelt, project.sources(Language.PYTHON))
    ):
        first = last != rival and is_preferred(project, last, rival, (place.path,))
        offers.insert(
            0 if first else 1,
            (f"Register it as `{use.name}`", partial(_reregister, project, registered, use.name)),
        )
    return Finding(
        RULE,
        place.path,
        place.span,
        f"Nothing is registered as `{use.name}`, but `{registered.name}` is",
        (Evidence(registered.path, registered.span, "it is registered here"),),
        code_fixes(project, "near-registration", *offers),
        use.name,
    )


def _reregister(project: Project, registered: Place, new: str) -> Rename:
    known = {(registered.path, registered.offset)}
    left = left_to_check(project, project.paths, registered.name, known)
    return Rename((Edit(registered.path, registered.span, new),), risks=tuple(left))
