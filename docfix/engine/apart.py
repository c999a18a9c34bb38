"""Run codemods on several cores at once.

A deferred fix is a function, and cannot leave the process that made it. So the caller says ahead
what it will ask of a finding, and that is worked out at once. If it asks for more after all, the
codemod runs again in this process.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from docfix.core.model import DeferredFix, Finding, Fix, Problem
from docfix.project.codemod import Codemod
from docfix.project.forks import share_out
from docfix.project.store import Learnt, Store

Foresight = Callable[[Finding], object]


class Outcome(NamedTuple):
    """What codemods gave."""

    findings: list[Finding]
    failures: list[Problem]


def in_groups(codemods: Iterable[Codemod]) -> list[list[Codemod]]:
    """Codemods with a collector in common build the same indexes, so one process runs them all."""
    groups: list[list[Codemod]] = []
    for codemod in codemods:
        own = set(codemod.collectors)
        sharing = (g for g in groups if any(own.intersection(each.collectors) for each in g))
        if group := next(sharing, None):
            group.append(codemod)
        else:
            groups.append([codemod])
    return sorted(groups, key=len, reverse=True)  # A long task should not be the last to start.


def run_apart(
    runs: Sequence[Callable[[], Outcome]], store: Store, copies: int, foresee: Foresight
) -> list[Outcome]:
    """Give the same as calling each in turn. Each must always give its findings in one order."""
    outcomes: dict[int, Outcome] = {}

    def work_here(numbers: Iterator[int]) -> None:
        outcomes.update((number, runs[number]()) for number in numbers)

    def work_in_copy(numbers: Iterator[int]) -> tuple[dict[int, Outcome], Learnt]:
        learnt = store.start_as_copy()
        return {number: _packed(runs[number](), foresee) for number in numbers}, learnt()

    store.save()  # That closes the cache: two processes must not share a connection.
    copies = min(copies, len(runs) - 1)
    with store.sharing_cores(copies + 1):
        results = share_out(len(runs), copies, work_here, work_in_copy)
    for done, learnt in results:
        if store.learn(learnt):
            outcomes |= {number: _unpacked(each, runs[number]) for number, each in done.items()}
    return [outcomes.get(number) or run() for number, run in enumerate(runs)]


@dataclass
class _StandIn:
    """Takes the place of `work_out`. Without an answer, it calls `ask`, which is set on arrival."""

    answers: list[Fix | None]
    ask: Callable[[], Fix | None] | None = None

    def __call__(self) -> Fix | None:
        return self.ask() if self.ask and not self.answers else self.answers[0]


def _packed(outcome: Outcome, foresee: Foresight) -> Outcome:
    findings = []
    for finding in outcome.findings:
        # A report shows more of a fix that is worked out, so foresight must leave no such mark.
        marked = {id(offer) for offer in finding.fixes if "fix" in vars(offer)}
        with suppress(Exception):  # It is raised again for the caller who asks.
            foresee(finding)
        fixes = tuple(_portable(offer, is_marked=id(offer) in marked) for offer in finding.fixes)
        findings.append(replace(finding, fixes=fixes))
    return Outcome(findings, outcome.failures)


def _portable(offer: Fix | DeferredFix, *, is_marked: bool) -> Fix | DeferredFix:
    if isinstance(offer, Fix):
        return offer
    portable = replace(offer, work_out=_StandIn([offer.fix] if "fix" in vars(offer) else []))
    if is_marked:
        vars(portable)["fix"] = offer.fix
    return portable


def _unpacked(outcome: Outcome, run: Callable[[], Outcome]) -> Outcome:
    again = cache(run)

    def ask(number: int, place: int) -> Fix | None:
        offer = again().findings[number].fixes[place]
        return offer.fix if isinstance(offer, DeferredFix) else offer

    for number, finding in enumerate(outcome.findings):
        for place, offer in enumerate(finding.fixes):
            if isinstance(offer, DeferredFix) and isinstance(offer.work_out, _StandIn):
                offer.work_out.ask = partial(ask, number, place)
    return outcome
