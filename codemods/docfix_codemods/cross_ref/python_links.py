"""Check the links to Python objects, in docstrings and pages."""

from collections.abc import Iterator
from dataclasses import replace

from docfix.api import DeferredFix, Evidence, File, Finding, Fix, Project, Span, Symbol
from docfix.api.links import LINKS, History, Link, Sites, doubts_of_place
from docfix.api.prose import is_history, tells_of_change

from . import renames
from .candidates import MAX_CANDIDATES, Candidate, candidates
from .diagnosis import Break, diagnose
from .doubts import alias_of_itself, async_twin, doubts_of, named_beside, own_rival
from .index import Index
from .inventories import CrossRefSettings, Inventories
from .libraries import misspelt_library
from .report import GRADES, Repair, finding, rewrite
from .roles import Roles
from .unpublished import (
    heads_its_module,
    is_out_of_reach,
    may_be_unpublished,
    names_a_parameter,
    unpublished,
)
from .writing import with_same_text


def check_python_links(project: Project) -> Iterator[Finding]:
    for path, found in project.collected(LINKS):
        if found.links and not is_history(path) and not project.shared(Sites).excludes(path):
            yield from project.shared(_Checker).check(path)


class _Checker:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.index = project.shared(Index)
        self.sites = project.shared(Sites)
        self.inventories = Inventories(project)
        self._candidates: dict[tuple[Break, str], list[Candidate]] = {}

    def check(self, path: str) -> Iterator[Finding]:
        breaks: dict[tuple[str, ...], Break | None] = {}
        for link in self.index.published.links(path):
            if not self.sites.must_resolve(path, link):
                continue
            if link.form == "unknown-role":
                file = self.project.file(path)
                yield from filter(None, [file and self.project.shared(Roles).check(file, link)])
                continue
            key = (link.target, link.form, link.module, link.owner, "." * link.anywhere)
            if key not in breaks:
                breaks[key] = diagnose(self.index, link, path)
            found, result = breaks[key], None
            if found and (file := self.project.file(path)):
                result = self._finding(file, link, found)
            elif not found:
                result = self.inventories.check(path, link)
                result = result or misspelt_library(self.index, path, link)
            if not result and may_be_unpublished(self.index, path, link):
                result = self._unpublished(path, link)
            if result:
                yield result

    def _unpublished(self, path: str, link: Link) -> Finding | None:
        file = self.project.file(path)
        found = file and unpublished(self.index, file, link)
        if not file or not found or self.sites.resolves_more(path):
            return None
        if (
            not found.candidates
            and not self.project.settings(path, CrossRefSettings)[1].unpublished
        ):
            return None
        shows_its_path = "." in link.target and file.text[link.span.start - 1] == "`"
        repairs = [
            Repair(
                each.path
                if each.basis == "published-twin"
                or self.index.modules.exists(link.target.partition(".")[0])
                else with_same_text(self.index, file, link, each.path, each.symbol),
                each.basis,
                _place(each.symbol, f"the docs publish this as `{each.path}`"),
                (
                    *async_twin(self.index, file, link),
                    *alias_of_itself(file, link),
                    *own_rival(self.index, link, each),
                    *(named_beside(file, link, each.path) if shows_its_path else ()),
                ),
            )
            for each in found.candidates
        ]
        cause = "the docs publish it under another path" if repairs else "no directive documents it"
        proof = None if repairs else _place(found.symbol, "it is defined here")
        return finding(self.project, file, link, cause, proof, repairs)

    def _finding(self, file: File, link: Link, found: Break) -> Finding | None:
        is_local = any(each.name == link.target for each in file.outline.definitions)
        if is_local and link.form not in ("directive", "relative"):
            return None
        if found.implied and link.form == "role" and names_a_parameter(file, link):
            return None
        if found.out_of_scope and heads_its_module(file, link):
            return None
        offered = self._offered(found, link.role)
        # Without a role, a dotted name may be a file, a logger or a setting.
        is_loose = link.form == "default-role" or (link.form == "myst" and link.assumed)
        is_guess = is_loose or found.needs_slip or found.out_of_scope or found.is_deprecated
        if is_guess and all(each.basis == "lookalike" for each in offered):
            return None
        if tells_of_change(file, link.span) and self._names_its_successor(file, link, offered):
            return None
        is_template = any(each.name == "template" for each in doubts_of_place(file, link.span))
        if is_template and (found.name.isupper() or not any(each.sure for each in offered)):
            return None
        repairs = [self._repair(file, link, found, each) for each in offered]
        holder = ".".join(found.parts[: found.at])
        cause = f"`{holder}` has no" if holder else "the project has no package"
        cause = f"`{holder}` has only a deprecated" if found.is_deprecated else cause
        is_open = found.may_exist or (found.owner and self.index.resolver.is_lazy(found.owner))
        proof = _place(found.owner, f"`{holder}` has no `{found.name}`") if found.owner else None
        asks_git = all(each.basis == "lookalike" for each in offered)
        asks_git = asks_git and self.project.shared(History).exists
        return finding(
            self.project,
            file,
            link,
            f"{cause} `{found.name}`",
            proof,
            repairs,
            certain=not (is_guess or is_open or self.sites.resolves_more(file.path)),
            from_git=self._from_history(file, link, found) if asks_git else None,
        )

    def _repair(self, file: File, link: Link, found: Break, candidate: Candidate) -> Repair:
        if link.form == "directive" and link.role == "mod":  # autodoc imports it by its own name.
            candidate = replace(candidate, path=candidate.symbol.full_name)
        target = found.as_written(candidate.path)
        if found.out_of_scope or is_out_of_reach(self.index, file, link, target, candidate.path):
            target = with_same_text(self.index, file, link, candidate.path, candidate.symbol)
        basis = candidate.basis
        if basis == "moved-and-published" and tells_of_change(file, link.span):
            basis = "moved"  # The old path may be that of a forerunner with the same name.
        doubts = tuple(doubts_of(self.index, file, link, found, candidate))
        if (basis != "slip" or found.implied) and any(
            each.name == "unpublished" for each in doubts
        ):
            basis = "unpublished-target"
        place = _place(candidate.symbol, f"`{candidate.path}` is defined here")
        return Repair(target, basis, place, doubts)

    def _offered(self, found: Break, role: str) -> list[Candidate]:
        if (found, role) not in self._candidates:
            offered = candidates(self.index, found, role)
            if not offered and not (found.needs_slip or found.out_of_scope or found.is_deprecated):
                offered = renames.announced(self.index, found, role)
                offered = offered or renames.alike(self.index, found, role)
            self._candidates[found, role] = offered[:MAX_CANDIDATES]
        return self._candidates[found, role]

    def _names_its_successor(self, file: File, link: Link, offered: list[Candidate]) -> bool:
        """In "`old` was moved to `new`", the old name is meant."""
        around = file.text[max(link.span.start - 200, 0) : link.span.end + 200]
        return not offered or any(each.path in around for each in offered)

    def _from_history(self, file: File, link: Link, found: Break) -> DeferredFix:
        def work_out() -> Fix | None:
            renamed = renames.in_history(self.index, found, link.role)
            if renamed is None:
                return None
            repair = self._repair(file, link, found, renamed[0])
            return rewrite(self.project, file, link, repair, f", its name since {renamed[1]}")

        title = "Write its new name, if git shows a rename"
        return GRADES.deferred("renamed-in-git", title, work_out, changes_code=False)


def _place(symbol: Symbol, note: str) -> Evidence | None:
    span = symbol.definition.name_span if symbol.definition else Span(0, 0)
    return Evidence(symbol.file.path, span, note) if symbol.file else None
