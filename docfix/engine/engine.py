"""Open a project and run codemods on it. Every command comes through here."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from docfix.core.choices import Trust
from docfix.core.errors import DocfixError, unknown_name
from docfix.core.model import Finding, Language, Problem, Span
from docfix.core.settings import SettingsTree, matches
from docfix.engine.apart import Foresight, Outcome, in_groups, run_apart
from docfix.engine.baseline import not_recorded
from docfix.engine.registry import installed_codemods
from docfix.engine.shapes import check_shape
from docfix.engine.silence import not_silenced
from docfix.project.codemod import Codemod
from docfix.project.discovery import as_globs, locate, start_listing
from docfix.project.forks import copies_for, results_of
from docfix.project.project import Project
from docfix.project.store import Progress, Store
from docfix.project.workers import available_cores

if TYPE_CHECKING:
    from docfix.engine.since import Past
    from docfix.follow.change import Change

_MOST_FILES_BLAMED = 20  # A codemod that raises on so many is given up.
_FINDINGS_WORTH_COPIES = 200


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options that `check`, `apply` and `batch` share, under their command-line names."""

    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    trust: Trust = Trust.AUTO
    jobs: int | None = None
    cache: bool = True
    since: str | None = None
    baseline: bool = True

    def __post_init__(self) -> None:
        for name in ("select", "ignore", "exclude"):
            object.__setattr__(self, name, _strings(name, getattr(self, name)))
        try:
            object.__setattr__(self, "trust", Trust(self.trust or Trust.AUTO))
        except ValueError:
            raise DocfixError(unknown_name("trust", str(self.trust), Trust)) from None


def _strings(option: str, given: object) -> tuple[str, ...]:
    """A lone string is one item, and not a row of letters."""
    if not given:
        return ()
    items = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(item, str) for item in items):
        raise DocfixError(f"{option} must be a string or strings, not {given!r}")
    return tuple(map(str, items))


def _place(finding: Finding) -> tuple[str, Span, str, str]:
    return finding.path, finding.span, finding.rule, finding.message


class Engine:
    """One run over one project. `project` is its present state, planned edits included.

    `warnings` say what kept git from helping. A caller that knows what it will ask of each finding
    sets `foresee` to a function that asks it, and the codemods may then run on several cores.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        options: Options,
        progress: Progress | None = None,
        extra_codemods: Sequence[Codemod] = (),
    ) -> None:
        self.options = options
        self.jobs = options.jobs or available_cores()
        self.root, self._scope = locate(paths)
        self.warnings: list[str] = []
        self.foresee: Foresight | None = None
        listing = start_listing(self.root, self.warnings.append)
        self._codemods = installed_codemods() | {extra.name: extra for extra in extra_codemods}
        self._check_options()
        self._exclude = (*options.exclude, *as_globs(options.exclude, self.root))
        rules = {name: codemod.settings for name, codemod in self._codemods.items()}
        self.settings = SettingsTree(self.root, rules)
        self._store = Store(self.root, self.jobs, options.cache, progress)
        self._paths = listing()
        self._failures: set[Problem] = set()
        self._past = self._open_past(options.since) if options.since is not None else None
        self._old: tuple[Store, Project] | None = None
        if self._past:  # git lists a deleted file until that is staged.
            self._paths = [path for path in self._paths if path not in self._past.gone]
        self.project = self._view(self._store, self._paths)

    def _check_options(self) -> None:
        for rule in (*self.options.select, *self.options.ignore):
            if rule not in self._codemods:
                raise DocfixError(unknown_name("rule", rule, self._codemods))
        try:
            matches(self.options.exclude, "")
        except ValueError as error:
            raise DocfixError(f"--exclude: {error}") from None

    def _open_past(self, ref: str) -> Past | None:
        from docfix.engine.since import NoCommitError, Past

        try:
            return Past(self.root, ref, self._store, self._paths)
        except NoCommitError as error:
            self.warnings.append(str(error))
            return None

    def _view(self, store: Store, paths: Sequence[str]) -> Project:
        return Project(store, paths, self._scope, self._exclude, self.settings, self.options.trust)

    def advance(self, contents: Mapping[str, bytes], scope: tuple[str, ...] | None = None) -> None:
        """Go on as if files had these contents, and perhaps look in other paths."""
        self._scope = self._scope if scope is None else scope
        if unsaved := {path for path in contents if not (self.root / path).exists()}:
            self._paths = sorted({*self._paths, *unsaved})
        if self._past and self._past.note_edits(contents, unsaved):
            self._old = None
        self._store.replace(contents)
        self.project = self._view(self._store, self._paths)

    def as_if(self, contents: Mapping[str, bytes], without: Collection[str] = ()) -> Project:
        """Give another state of the project, in which files have these contents or are absent."""
        return self._other_state(contents, without)[1]

    def _other_state(
        self, contents: Mapping[str, bytes], without: Collection[str]
    ) -> tuple[Store, Project]:
        store = self._store.fork(contents)
        return store, self._view(store, sorted({*self._paths, *contents}.difference(without)))

    def all_findings(self) -> list[Finding]:
        """Run the codemods. The findings are sorted by place, and include the baseline's."""
        return self._find(self._store, self.project, self._codemods)

    def _find(self, store: Store, project: Project, rules: Iterable[str]) -> list[Finding]:
        targets = project.targets
        by_folder = {self.settings.of(path).folder: path for path in targets}
        codemods = [
            self._codemods[name]
            for name in rules
            if any(self._is_selected(name, path) for path in by_folder.values())
        ]
        collectors = {
            each.key: each
            for codemod in codemods
            for each in codemod.collectors
            if each.only_beside is None or project.sources(each.only_beside)
        }
        store.gather(list(collectors.values()), targets)
        runs = [partial(self._run_group, each, store, project) for each in in_groups(codemods)]
        if self.foresee and (copies := self._copies(store, project)):
            # With `since`, nearly all findings are old ones, of which nothing is asked.
            foresee = self.foresee if self._past is None else lambda _: None
            outcomes = run_apart(runs, store, copies, foresee)
        else:
            outcomes = [run() for run in runs]
        self._failures.update(each for outcome in outcomes for each in outcome.failures)
        store.save()
        return sorted((each for outcome in outcomes for each in outcome.findings), key=_place)

    def _copies(self, store: Store, project: Project) -> int:
        """With few targets, the time goes to other files, which every process would read anew."""
        if 2 * len(project.targets) <= len(project.sources(*Language)):
            return 0
        return copies_for(sum(len(store.raw(path) or b"") for path in project.targets), self.jobs)

    def _run_group(self, codemods: list[Codemod], store: Store, project: Project) -> Outcome:
        outcomes = [self._run(codemod, store, project) for codemod in codemods]
        findings = self._wanted(project, [each for one in outcomes for each in one.findings])
        failures = [each for one in outcomes for each in one.failures]
        return Outcome(sorted(findings, key=_place), failures)

    def _wanted(self, project: Project, findings: list[Finding]) -> list[Finding]:
        return not_silenced(project, [f for f in findings if self._is_wanted(f.rule, f.path)])

    def is_on(self, rule: str, path: str) -> bool:
        """Tell whether a rule is installed, and its findings in a file are wanted."""
        return rule in self._codemods and self._is_wanted(rule, path)

    def _is_wanted(self, rule: str, path: str) -> bool:
        return self._is_selected(rule, path) and not self.settings.of(path).silences(path, rule)

    def findings(self) -> list[Finding]:
        """Give the findings that the user is to see."""
        if self.options.since is None:
            return self.present_findings()
        return self._findings_since(self._past) if self._past else []

    def present_findings(self) -> list[Finding]:
        """Give all that is not recorded. With `since`, older findings come too."""
        if self._past is None:
            return self._not_recorded(self.all_findings())
        _, caused, own = self._followed(self._past)
        return self._not_recorded(sorted(caused + own, key=_place))

    def _not_recorded(self, findings: list[Finding]) -> list[Finding]:
        return not_recorded(self.project, findings, hide_debt=self.options.baseline)

    def _old_state(self, past: Past) -> tuple[Store, Project]:
        self._old = self._old or self._other_state(past.contents, past.added)
        return self._old

    def _followed(self, past: Past) -> tuple[Change, list[Finding], list[Finding]]:
        """Give the change, the findings that it caused, and the rules' other findings."""
        from docfix.follow.change import Change
        from docfix.follow.findings import follow, merged

        own = self.all_findings()
        change = Change(self._old_state(past)[1], self.project, past.paths, past.moves)
        try:
            followed = self._wanted(self.project, follow(change))
        except DocfixError:
            raise
        except Exception as error:
            self.fail("", f"following the change raised {error!r}")
            followed = []
        return change, *merged(change, followed, own)

    def _findings_since(self, past: Past) -> list[Finding]:
        from docfix.engine.since import changed_findings

        change, caused, own = self._followed(past)
        store, old = self._old_state(past)
        shown = self._not_recorded(sorted(caused + own, key=_place))
        is_caused = set(map(id, caused)).__contains__

        def earlier(rules: set[str], paths: set[str]) -> list[Finding]:
            part = self._view(store, old.paths)
            part.targets = sorted(paths - past.added)
            return self._find(store, part, sorted(rules & self._codemods.keys()))

        others = changed_findings(change, [f for f in shown if not is_caused(id(f))], earlier)
        self._store.save()
        return sorted([*(f for f in shown if is_caused(id(f))), *others], key=_place)

    def _is_selected(self, rule: str, path: str) -> bool:
        if rule in self.options.ignore:
            return False
        if self.options.select:
            return rule in self.options.select
        settings = self.settings.of(path).general
        return rule not in settings.ignore and (not settings.select or rule in settings.select)

    def _run(self, codemod: Codemod, store: Store, project: Project) -> Outcome:
        """If the codemod raises, halve its targets until the files to blame stand alone."""
        findings: list[Finding] = []
        failures: list[Problem] = []
        pending = [project]
        while pending and len(failures) < _MOST_FILES_BLAMED:
            part = pending.pop()
            in_scope = set(part.targets)
            try:
                found = [finding for finding in codemod.find(part) if finding.path in in_scope]
                for finding in found:
                    check_shape(finding)
            except DocfixError:
                raise
            except Exception as error:
                if len(part.targets) < 2:
                    reason = f"{codemod.name} raised {error!r}"
                    failures.append(Problem("".join(part.targets), reason))
                    continue
                middle = len(part.targets) // 2
                for half in (part.targets[middle:], part.targets[:middle]):
                    pending.append(self._view(store, project.paths))
                    pending[-1].targets = half
            else:
                findings += found
        return Outcome(findings, failures)

    def texts(self, show: Callable[[Finding], str], findings: Sequence[Finding]) -> list[str]:
        """Give the text of each finding. Many are shared among the cores, file by file."""

        def show_all(some: list[Finding]) -> list[str]:
            return list(map(show, some))

        tasks = [partial(show_all, list(own)) for _, own in groupby(findings, lambda f: f.path)]
        are_many = len(findings) >= _FINDINGS_WORTH_COPIES
        copies = self._copies(self._store, self.project) if are_many else 0
        self._store.save()  # That closes the cache: two processes must not share a connection.
        return [text for texts in results_of(tasks, copies) for text in texts]

    def fail(self, path: str, reason: str) -> None:
        self._failures.add(Problem(path, reason))

    @property
    def skipped(self) -> list[Problem]:
        records = self._store.known_records()
        targets = (path for path in self.project.targets if path in records)
        return [Problem(path, records[path].skipped) for path in targets if records[path].skipped]

    @property
    def failures(self) -> list[Problem]:
        records = self._store.known_records().items()
        raised = {
            Problem(path, why) for path, record in records for why in record.failures.values()
        }
        return sorted(self._failures | raised)
