"""Finish the move of a Python module or package, in code and docs."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Collection, Mapping

from docfix.analysis.change.files import Move
from docfix.analysis.naming import files_naming
from docfix.analysis.python.evaluator import Evaluator
from docfix.analysis.python.modules import Modules
from docfix.analysis.python.resolver import Resolver
from docfix.core.choices import Safety
from docfix.core.facts import Import
from docfix.core.model import Edit, Evidence, Language, Span
from docfix.core.text import whole_lines, whole_words
from docfix.follow.change import Change
from docfix.follow.examples import module_span
from docfix.follow.findings import follow
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.by_name.request import Candidate
from docfix.rewrite.outcome import Draft, Rename

# Gives the project with other contents for some files, and without some others.
AsIf = Callable[[Mapping[str, bytes], Collection[str]], Project]


def finish_module(
    project: Project, old: str, new: str, as_if: AsIf
) -> tuple[Candidate, Rename] | None:
    """NEW is a full name, or the last name of a module beside OLD."""
    # git lists a deleted file until that is staged.
    absent = [
        path for path in project.sources(Language.PYTHON) if not (project.root / path).exists()
    ]
    project = as_if({}, absent) if absent else project
    modules = project.shared(Modules)
    beside = f"{old.rpartition('.')[0]}.{new}"
    new = beside if modules.exists(beside) else new
    if modules.exists(old) or not modules.exists(new) or "::" in old:
        return None
    paths = {
        _path_of(old + name.removeprefix(new), name, path): path
        for path in project.sources(Language.PYTHON)
        if f"{(name := modules.name_of(path))}.".startswith(f"{new}.")
    }
    contents = {was: file.source.raw for was, now in paths.items() if (file := project.file(now))}
    before = as_if(contents, {*absent, *paths.values()} - contents.keys())
    moves = {was: Move(now, True) for was, now in paths.items()}
    draft = Draft(new)
    for finding in follow(Change(before, project, {*paths, *paths.values()}, moves)):
        if fix := finding.best_fix(Safety.UNSAFE):
            draft.edits += fix.edits
        else:
            draft.risks.append(Evidence(finding.path, finding.span, finding.message))
    for file in files_naming(project, old.rpartition(".")[2], Language.PYTHON):
        _follow_in_code(project, file, old, draft)
    edited = {(edit.path, edit.span.start) for edit in draft.edits}
    for path in project.search(old, project.paths) if "." in old else ():
        file_or_none = project.file(path)
        text = file_or_none.text if file_or_none else project.text(path) or ""
        left = (s for s in whole_words(text, old) if (path, s.start) not in edited)
        draft.risks += (Evidence(path, span, "this still names the old module") for span in left)
    draft.spare_excluded(project)
    place = Evidence(min(paths.values(), key=len), Span(0, 0), "module")
    return Candidate(old, place, lambda other: other.absorb(draft)), draft.finish()


def _path_of(old: str, new: str, path: str) -> str:
    """Give the path that a module had, from the one that it has."""
    stem, suffix = posixpath.splitext(path)
    ending = "/__init__" if stem.endswith("/__init__") else ""
    root = stem.removesuffix(ending).removesuffix(new.replace(".", "/"))
    return f"{root}{old.replace('.', '/')}{ending}{suffix}"


def _follow_in_code(project: Project, file: File, old: str, draft: Draft) -> None:
    modules, new = project.shared(Modules), draft.new
    for item in file.outline.imports:
        origin = modules.absolute(file.path, item.module, item.level)
        span = module_span(file, item) if item.name else None
        if span and f"{origin}.".startswith(f"{old}."):
            text = _from(modules, file, item, new + origin.removeprefix(old))
            draft.edits.append(Edit(file.path, span, text))
        elif span and f"{origin}.{item.name}" == old:
            _follow_by_last_name(project, file, item, span, draft)
    is_imported = any(
        item.name is None and f"{item.module}.".startswith(f"{old}.")
        for item in file.outline.imports
    )
    for span in whole_words(file.text, old) if "." in old or is_imported else ():
        before = file.text[whole_lines(file.text, span).start : span.start]
        is_a_name = "." in old or file.text.startswith(".", span.end) or before.endswith("import ")
        is_free = not any(e.path == file.path and e.span.covers(span) for e in draft.edits)
        is_code = is_a_name and not before.endswith((".", "/")) and not file.doc_at(span)
        if is_code and is_free and _means_the_module(project, file, span, new):
            draft.edit(file, span)


def _means_the_module(project: Project, file: File, span: Span, new: str) -> bool:
    """A variable may have the package's name, and a string may be a key or a file's name."""
    root = file.read(span).partition(".")[0]
    for use in project.shared(Evaluator).code(file).uses(root):
        if use.kind == "name" and use.span.start == span.start:
            bindings = use.scope.bindings(root)
            return not bindings or any(each.kind == "import" for each in bindings)
    member = re.compile(r"\.\w+").match(file.text, span.end)
    return not member or project.shared(Resolver).lookup(new + member[0]).status != "missing"


def _from(modules: Modules, file: File, item: Import, module: str) -> str:
    """A relative import stays so if its dots still lead there."""
    base = modules.absolute(file.path, "", item.level)
    is_within = item.level and f"{module}.".startswith(f"{base}.")
    return "." * item.level + module[len(base) + 1 :] if is_within else module


def _follow_by_last_name(
    project: Project, file: File, item: Import, origin: Span, draft: Draft
) -> None:
    """Follow `from package import module`, and the uses of the name that it binds."""
    modules = project.shared(Modules)
    package, _, name = draft.new.rpartition(".")
    if package != modules.absolute(file.path, item.module, item.level):
        if (
            not package
            or sum(module_span(file, i) == origin for i in file.outline.imports if i.name) > 1
        ):
            draft.risk(file, item.span, "this needs an import of its own now")
            return
        draft.edits.append(Edit(file.path, origin, _from(modules, file, item, package)))
    if name == item.name:
        return
    code = project.shared(Evaluator).code(file)
    is_taken = bool(code.uses(name)) or re.search(rf"""["']{item.bound}["']""", file.text)
    keeps_name = is_taken and not item.aliased
    draft.edits.append(
        Edit(file.path, item.span, f"{name} as {item.bound}" if keeps_name else name)
    )
    for use in () if keeps_name or item.aliased else code.uses(item.bound):
        bindings = use.scope.bindings(item.bound) if use.kind == "name" else []
        if bindings and all(each.kind == "import" for each in bindings):
            draft.edits.append(Edit(file.path, use.span, name))
