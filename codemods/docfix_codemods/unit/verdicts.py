"""Weigh the clues about each documented value, and those about the same value next door."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Evidence, Language, Project, namesakes
from docfix_codemods.unit.collector import SUBJECTS
from docfix_codemods.unit.grading import HEARSAY, Clue, Verdict, weigh
from docfix_codemods.unit.results import results_of
from docfix_codemods.unit.sinks import RESULT, UnitSettings, last_name
from docfix_codemods.unit.subjects import Subject, Subjects, subjects_of
from docfix_codemods.unit.terms import Use
from docfix_codemods.unit.tracing import Tracer
from docfix_codemods.unit.units import UNITS, mentions, unit_of_name

# A shorter description, such as "The timeout", can be the same by chance.
_TELLING_LENGTH = 3
_PROVING_LENGTH = 4
_OTHER_SCALE = 100
_NUMBER = re.compile(r"[0-9]++\.?[0-9]*+")
_FILLER = frozenset({"in", "the", "a", "an", "given"})


class Judge:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._tracer = Tracer(project)
        self._collected = dict(project.collected(SUBJECTS))
        self._subjects: dict[str, Subjects] = {}
        self._clues: dict[tuple[str, Subject], list[Clue]] = {}

    def paths(self) -> list[str]:
        """Give the targets that may have subjects."""
        return [p for p in self._project.targets if p in self._collected or self._has_own_sink(p)]

    def subjects(self, path: str) -> Subjects:
        if path not in self._subjects:
            self._subjects[path] = self._read(path)
        return self._subjects[path]

    def _read(self, path: str) -> Subjects:
        # The collector cannot know the project's own sinks, so its screen does not hold near one.
        if self._has_own_sink(path):
            file = self._project.file(path)
            return Subjects(
                [*subjects_of(file, screened=False), *results_of(file)] if file else [], {}
            )
        if path not in self._collected:
            self._collected.update(self._project.collected(SUBJECTS, [path]))
        return self._collected.get(path, Subjects([], {}))

    def _has_own_sink(self, path: str) -> bool:
        sinks = self._project.settings(path, UnitSettings)[1].sinks
        return any(self._project.search(last_name(sink), [path]) for sink in sinks)

    def verdict(self, path: str, subject: Subject) -> Verdict | None:
        clues = self._own_clues(path, subject)
        if subject.declared:
            # Only code can show that docs are wrong.
            return weigh([clue for clue in clues if clue.basis not in HEARSAY])
        own = weigh(clues)
        if subject.source == RESULT or (own and own.is_proven):
            return own
        return weigh([*clues, *self._next_door(path, subject)])

    def _own_clues(self, path: str, subject: Subject) -> list[Clue]:
        if (path, subject) not in self._clues:
            known = self.subjects(path).uses.get(subject.holder)
            file = None if _is_settled(subject, known) else self._project.file(path)
            self._clues[path, subject] = self._tracer.clues(file, subject, known) if file else []
        return self._clues[path, subject]

    def _next_door(self, path: str, subject: Subject) -> Iterator[Clue]:
        """Yield what is known of values with the same name and description."""
        uses = self.subjects(path).uses.get(subject.holder, ())
        if any(use.source == subject.source and use.scale != 1 for use in uses):
            return  # It does not merely hand the value on, so it may have a unit of its own.
        gist = _gist(subject.description)
        paths = [path]
        if len(gist) >= _TELLING_LENGTH and "/__init__." not in path:
            alike = namesakes(self._project, path, Language.PYTHON, Language.CPP)
            paths += self._project.search(subject.name, [each for each in alike if each != path])
        for other in paths:
            for twin in self.subjects(other).subjects:
                if twin is subject or twin.name != subject.name or _gist(twin.description) != gist:
                    continue
                if _count_differently(subject, twin):
                    continue
                found = weigh(self._own_clues(other, twin))
                note = f"`{twin.symbol}` has the same description"
                evidence = Evidence(other, twin.span, note)
                proves = len(gist) >= _PROVING_LENGTH and other == path
                basis = "same-description" if proves else "namesake"
                if found:
                    shown = basis if found.is_proven else "namesake"
                    if shown == "namesake" and found.unit.dimension != "time":
                        shown = "silent-namesake"  # Its authors too felt no need for the unit.
                    yield Clue(found.unit, shown, evidence)
                    yield Clue(found.unit, shown, found.evidence[0])
                elif self._own_clues(other, twin):
                    yield Clue(None, basis, evidence)
                if twin.declared:
                    said = Evidence(other, twin.span, f"{note}, in {twin.declared}")
                    yield Clue(UNITS[twin.declared], basis, said)


def _count_differently(first: Subject, second: Subject) -> bool:
    """Tell `sleep_ms` from `sleep_us` or `sleep_ticks`, and a default of 30 from one of 30000."""
    owners = (each.symbol.split(".")[-2:][0] for each in (first, second))
    if len(set(map(unit_of_name, owners))) > 1:
        return True
    defaults = [float(each.default) for each in (first, second) if _NUMBER.fullmatch(each.default)]
    return len(defaults) == 2 and 0 < min(defaults) * _OTHER_SCALE <= max(defaults)


def _is_settled(subject: Subject, uses: list[Use] | None) -> bool:
    """Tell whether a declared unit is too plausible to be worth following the value."""
    if not subject.declared:
        return False
    if named := unit_of_name(subject.name):
        return named.name == subject.declared
    # Sinks of sizes take bytes, so only a value that is scaled can be in anything else.
    is_scaled = any(use.source == subject.source and use.scale != 1 for use in uses or ())
    return subject.declared == "bytes" and not is_scaled


def _gist(description: str) -> tuple[str, ...]:
    """Give the words of a description, without articles and without the unit that it declares."""
    for mention in reversed(mentions(description)):
        if mention.declared:
            description = description[: mention.start] + description[mention.end :]
    return tuple(word for word in re.findall(r"\w+", description.lower()) if word not in _FILLER)
