"""The ways in which a new name collides with what Python code already has."""

from __future__ import annotations

import builtins
import re

from docfix.analysis.python.family import namesakes
from docfix.analysis.python.scopes import is_in_class_body, scopes_around
from docfix.analysis.python.uses import Use
from docfix.core.text import whole_lines
from docfix.project.project import Project
from docfix.rewrite.by_name.in_python import InPython
from docfix.rewrite.by_name.things import Thing
from docfix.rewrite.by_name.verdict import Verdict
from docfix.rewrite.outcome import Draft
from docfix.rewrite.python.exposure import check_mangling, quoted
from docfix.rewrite.python.inference import Inference
from docfix.rewrite.python.lineage import has_member, is_known_module, outside_bases
from docfix.rewrite.python.reflection import is_near
from docfix.rewrite.python.scripts import code_naming

_ASKS_FOR = re.compile(r"\b(?:has|get|set)attr\(|__slots__")
_TAKEN = "`{}` already means something else here"


class Collisions:
    def __init__(self, project: Project, thing: Thing, python: InPython) -> None:
        self._values = project.shared(Inference)
        self._python = python
        self._name = thing.name
        self._project = project

    def check_use(self, use: Use, draft: Draft) -> None:
        """Refuse a new name that is bound where a renamed name stands."""
        new, file = draft.new, use.scope.file
        if use.kind != "name" and not (use.kind == "import" and use.alias == self._name):
            return
        if self._python.is_member or use.scope.is_example:
            return
        code = self._values.code(file)
        is_builtin = hasattr(builtins, new)
        is_taken = use.scope.bindings(new) or self._values.resolver.resolve(file, new).symbol
        if is_taken or is_builtin:
            rivals = [each for each in code.uses(new) if each.kind in ("name", "import")]
            meant = [r for r in rivals if r.scope.bindings(new) == use.scope.bindings(new)]
            if meant or is_taken:
                place = meant[0].span if meant else use.span
                draft.conflict(file, place, _TAKEN.format(new))

    def check(self, draft: Draft) -> None:
        check_mangling(self._project, self._name, draft)
        if self._python.classes:
            self._check_classes(draft)
        elif not self._python.is_member:
            self._check_star_imports(draft)

    def _check_star_imports(self, draft: Draft) -> None:
        """`*` may bring the new name to the thing's users, and the thing to the new name's."""
        new, values = draft.new, self._values
        for file in dict.fromkeys(
            f for n in (self._name, new) for f in code_naming(self._project, n)
        ):
            code = values.code(file)
            edited = {edit.span for edit in draft.edits if edit.path == file.path}
            ours = [
                use for use in code.uses(self._name) if use.kind == "name" and use.span in edited
            ]
            rivals = [use for use in code.uses(new) if _is_global(use)]
            for item in (item for item in file.outline.imports if item.name == "*"):
                module = values.module(file, "." * item.level + item.module)
                origin = module.symbol.file if module.symbol else None
                if origin and self._python.member_of(module) is Verdict.OURS:
                    lists_names = "__all__" in origin.members(None)
                    is_listed = bool(quoted(origin, self._name))
                    is_taken = is_listed if lists_names else not new.startswith("_")
                    if is_taken and rivals:
                        draft.conflict(file, rivals[0].span, _TAKEN.format(new))
                    elif not (is_taken or lists_names) and any(map(_is_unbound, ours)):
                        draft.conflict(file, item.span, f"`*` would not import `{new}`")
                elif ours and has_member(module.external, new):
                    draft.conflict(file, item.span, f"this also imports `{new}`")
                elif ours and not origin and not is_known_module(module.external):
                    draft.risk(file, item.span, f"this may also import `{new}`")

    def _check_classes(self, draft: Draft) -> None:
        """Refuse a name that an instance has already, or that a class's own statements use."""
        resolver, new, kin = self._values.resolver, draft.new, self._python.kin
        taken = f"the class already has `{new}`"
        for owner, base in outside_bases(resolver, kin):
            if owner.file and owner.definition and has_member(base, new):
                draft.conflict(owner.file, owner.definition.name_span, f"{taken}, from `{base}`")
        for file in code_naming(self._project, new):
            code = self._values.code(file)
            for use in code.uses(new):
                if use.kind == "attribute":
                    owners = [value.symbol for value in self._values.of(use.owner, use.scope)]
                elif use.kind == "name" and is_in_class_body(use.scope.node):
                    owners = [resolver.symbol(file, use.scope.enclosing_class())]
                    is_bound = use.scope.bindings(new) is code.bindings(new).get(
                        scopes_around(use.scope.node)[0].id
                    )
                    owners = owners if is_bound or owners[0] in self._python.classes else []
                else:
                    continue
                if any(owner in kin for owner in owners):
                    return draft.conflict(file, use.span, taken)
                if code.is_stored(use) and self._may_be_on_ours(use):
                    draft.risk(file, use.span, f"this may set `{new}` on an object of the class")
            for span in quoted(file, new):
                if _ASKS_FOR.search(file.text, whole_lines(file.text, span).start, span.start):
                    draft.risk(file, span, f"this may find `{new}` where it found nothing before")

    def _may_be_on_ours(self, use: Use) -> bool:
        """Far from our classes, an attribute that another class has is taken to be that one's."""
        receivers = self._values.of(use.owner, use.scope)
        if not any(value.kind == "unknown" and not value.origin for value in receivers):
            return False
        classes = self._python.classes
        if is_near(use.scope, {each.file for each in classes if each.file}, self._python.kin):
            return True
        owners = (file.parent(found) for file, found in namesakes(self._project, use.name))
        return not any(owner and owner.kind == "class" for owner in owners)


def _is_global(use: Use) -> bool:
    code = use.scope.code
    at_top = code.bindings(use.name).get(code.tree.id, [])
    return use.kind in ("name", "import") and use.scope.bindings(use.name) == at_top


def _is_unbound(use: Use) -> bool:
    return not use.scope.bindings(use.name)
