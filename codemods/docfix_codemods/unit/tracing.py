"""Follow a documented value through the project, and gather what shows its unit."""

from __future__ import annotations

import math
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from docfix.api import Doubt, Evidence, File, Language, Project, Span
from docfix_codemods.unit.cpp_links import CppLinks
from docfix_codemods.unit.grading import Clue
from docfix_codemods.unit.links import Links, Stop
from docfix_codemods.unit.python_links import PythonLinks
from docfix_codemods.unit.results import result_clues
from docfix_codemods.unit.sinks import RESULT, UnitSettings, converted
from docfix_codemods.unit.subjects import Subject, is_number, walk
from docfix_codemods.unit.terms import Use
from docfix_codemods.unit.units import UNITS, Unit, declared_unit, scaled, unit_of_name
from docfix_codemods.unit.wording import is_interval

_MAX_STOPS = 60
_MAX_HOPS = 8
_MAX_HOPS_TO_REFUTE = 3
_CALL = re.compile(r"([\w.:]+)\s*\([^()]*\)")


class _Step(NamedTuple):
    """`name` is the documented one, for as long as the value keeps it."""

    stop: Stop
    name: str
    scale: float = 1.0
    doubts: tuple[Doubt, ...] = ()
    hops: int = 0
    repeats: float = 1.0
    is_interval: bool = False

    def to(self, stop: Stop, scale: float = 1.0, *doubts: Doubt) -> _Step:
        name = self.name if stop.source.strip("._") == self.name else ""
        scale, doubts, hops = self.scale * scale, self.doubts + doubts, self.hops + 1
        return self._replace(stop=stop, name=name, scale=scale, doubts=doubts, hops=hops)

    def at(self, use: Use, scale: float) -> _Step:
        """Rounds of a loop add up, unless each takes a whole interval."""
        is_share = math.isclose(self.scale * scale * use.scale * use.repeats, 1)
        repeats = use.repeats if is_share or not self.is_interval else 1
        return self._replace(scale=self.scale * scale, repeats=self.repeats * repeats)

    def clue(self, unit: Unit, scale: float, basis: str, span: Span, note: str) -> Clue:
        scale, path, doubts = abs(self.scale * scale), self.stop.file.path, self.doubts
        own = scaled(unit, scale)
        # Half an angle, or most of a timeout; but twice a length counts elements of two bytes.
        if own is None and 0.5 <= scale <= 2 and unit.dimension != "size":
            own = unit
            doubts += (Doubt(path, span, f"it is scaled by {scale:.3g} on the way", "scaled"),)
        # A thousand sleeps of a millisecond are also one of a second.
        if unit.dimension == "time" and scaled(unit, scale * self.repeats) not in (None, own):
            own = None
        return Clue(own, basis, Evidence(path, span, note), doubts)


class Tracer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._walks: dict[tuple[str, int], list[Use]] = {}

    def clues(self, file: File, subject: Subject, known: list[Use] | None) -> list[Clue]:
        """`known` holds the uses in the subject's own function, if that has been walked."""
        start = Stop(file, file.outline.definitions[subject.holder], subject.source)
        settings = self._project.settings(file.path, UnitSettings)[1]
        if subject.source == RESULT:
            return list(self._of_result(start, known, settings))
        # Sizes are too common to search the project for each.
        far = not subject.declared and subject.hints != ("size",)
        max_hops = _MAX_HOPS_TO_REFUTE if subject.declared else _MAX_HOPS
        clues = list(self._from_default(start, subject, settings))
        interval = is_interval(subject.name, subject.description)
        pending = deque([_Step(start, subject.name.strip("_"), is_interval=interval)])
        seen: set[tuple[str, int, str, float]] = set()
        while pending and len(seen) < _MAX_STOPS:
            step = pending.popleft()
            stop = step.stop
            key = stop.file.path, stop.definition.index, stop.source, step.scale
            if key in seen or step.hops > max_hops:
                continue
            seen.add(key)
            uses = known if known is not None and not step.hops else self._uses(stop)
            for found in self._explore(step, uses, settings, far=far and not step.hops):
                if isinstance(found, Clue):
                    clues.append(found)
                else:
                    pending.append(found)
        return clues

    def _of_result(
        self, start: Stop, known: list[Use] | None, settings: UnitSettings
    ) -> Iterator[Clue]:
        links = self._links(start.file)
        for stop in [start] if start.definition.body else links.bodies(start, far=False):
            uses = walk(stop.file, stop.definition) if known is None else known
            yield from result_clues(stop, uses, links, settings)

    def _links(self, file: File) -> Links:
        if file.language is Language.PYTHON:
            return self._project.shared(PythonLinks)
        return self._project.shared(CppLinks)

    def _uses(self, stop: Stop) -> list[Use]:
        function = stop.definition
        key = stop.file.path, function.index
        if key not in self._walks:
            code = stop.file.read(function.span) if function.kind == "function" else ""
            in_signature = not stop.source.startswith(".")
            if not function.body or code.count(stop.source.lstrip(".")) <= in_signature:
                return []
            self._walks[key] = walk(stop.file, function)
        return self._walks[key]

    def _explore(
        self, step: _Step, uses: list[Use], settings: UnitSettings, *, far: bool
    ) -> Iterator[Clue | _Step]:
        stop, links = step.stop, self._links(step.stop.file)
        yield from self._from_name_and_docs(step)
        if stop.definition.kind == "class" and stop.source.startswith("."):
            yield from map(step.to, links.readers(stop))
        elif not stop.source.startswith("."):
            yield from map(step.to, links.bodies(stop, far=far))
            for override in links.overrides(stop, far=far):
                path, span = override.file.path, override.definition.name_span
                yield step.to(
                    override, 1, Doubt(path, span, "only an override shows it", "override")
                )
        for use in uses:
            if use.source == stop.source:
                for scale in self._scales_through(stop, use) if use.through else (1,):
                    yield from self._from_use(step.at(use, scale), use, settings)

    def _scales_through(self, stop: Stop, use: Use) -> set[float]:
        """Give the factors by which a helper such as `return x / 1000` scales its argument."""
        call = Use(use.source, 1, "argument", use.through, use.span, "0")
        return {
            result.scale
            for helper in self._links(stop.file).callee(stop, call).stops
            for result in self._uses(helper)
            if (result.kind, result.source, result.through) == ("returned", helper.source, "")
        }

    def _from_use(self, step: _Step, use: Use, settings: UnitSettings) -> Iterator[Clue | _Step]:
        stop, links = step.stop, self._links(step.stop.file)
        if use.kind == "stored":
            stored = stop._replace(source=use.target)
            for taker in links.setters(stored) or links.readers(stored):
                yield step.to(taker, use.scale)
        elif use.kind == "returned":
            if "property" in stop.definition.decorators:
                for reader in links.readers(stop._replace(source=f".{stop.definition.name}")):
                    yield step.to(reader, use.scale)
        elif use.kind == "turn":
            note = f"it meets a part of a turn in {use.target}"
            yield step.clue(UNITS[use.target], use.scale, "turn", use.span, note)
        elif use.kind == "named":
            if unit := unit_of_name(use.target):
                note = f"`{use.target}` is in {unit.name}"
                yield step.clue(unit, use.scale, "unit-in-name", use.span, note)
        else:
            yield from self._from_call(step, use, settings)

    def _from_call(self, step: _Step, use: Use, settings: UnitSettings) -> Iterator[Clue | _Step]:
        stop = step.stop
        callee = self._links(stop.file).callee(stop, use)
        if use.kind == "guessed":
            name = use.source.strip("._")
            yield from (step.to(to, use.scale) for to in callee.stops if to.source == name)
            return
        slot, verb = (RESULT, "gives") if use.kind == "meets" else (use.slot, "takes")
        own = "meets-result" if use.kind == "meets" else "sink"
        known = [(own, n, settings.unit(stop.file.language, n, slot)) for n in callee.names]
        for basis, name, unit in (*known, ("converter", use.target, converted(use.target, slot))):
            if unit:
                note = f"`{name}` {verb} {unit.name}"
                yield step.clue(unit, use.scale, basis, use.span, note)
                return
        yield from (step.to(to, use.scale) for to in callee.stops if _takes_number(to))

    def _from_name_and_docs(self, step: _Step) -> Iterator[Clue]:
        file, definition, source = step.stop
        name = source.lstrip(".")
        if unit := unit_of_name(name):
            spans = (p.span for p in definition.parameters or () if p.name == source)
            span = next(spans, definition.name_span)
            yield step.clue(unit, 1, "unit-in-name", span, f"`{name}` is in {unit.name}")
        owner = file.parent(definition) if definition.name == "__init__" else None
        for place in (definition.doc, owner and owner.doc) if step.hops else ():
            if place:
                doc = file.doc(place)
                spans = (
                    e.description for e in doc.entries if [n.text for n in e.names] == [source]
                )
                for span in [doc.summary] if definition.kind == "variable" else spans:
                    if unit := declared_unit(doc.read(span)):
                        note = f"it becomes `{name}`, which is documented in {unit.name}"
                        is_same = step.name and step.scale == 1
                        basis = "passed-on" if is_same else "documented-parameter"
                        yield step.clue(unit, 1, basis, span, note)

    def _from_default(
        self, start: Stop, subject: Subject, settings: UnitSettings
    ) -> Iterator[Clue]:
        """A default such as `deg2rad(90)` is in the unit that its function gives."""
        spans = (p.span for p in start.definition.parameters or () if p.name == subject.source)
        span = next(spans, start.definition.name_span)
        if call := _CALL.fullmatch(subject.default):
            use = Use(subject.source, 1, "meets", call[1], span)
            for found in self._from_call(_Step(start, subject.name), use, settings):
                if isinstance(found, Clue):
                    yield found


def _takes_number(stop: Stop) -> bool:
    return all(is_number(p.type) for p in stop.definition.parameters or () if p.name == stop.source)
