"""The signature that a Doxygen comment, or the docstring of a binding, answers to."""

from __future__ import annotations

import re
from functools import cache

from docfix.api import Definition, Evidence, File, Language, Project, namesakes, redeclarations
from docfix.api.brackets import comments
from docfix_codemods.param_name.signature import Signature, parameter_names

_GROUP_MARK = re.compile(r"[@\\]([{}])")
_OTHER_BRANCH = re.compile(r"\n *+# *+el(?:se|if)\b")
_WORD = re.compile(r"\w+")


def cpp_signature(project: Project, file: File, function: Definition) -> Signature | None:
    if function.parameters is None:
        return None
    parameters = function.parameters
    is_open = any(each.kind in ("var_positional", "var_keyword") for each in parameters)
    if function.kind == "binding":
        return Signature(file, function, parameters, "self".__eq__, is_open, renamable=False)
    others = parameter_names(*_sharing_the_comment(file, function)) | _inner_names(file, function)
    others |= _template_names(file, function) | _meant_for_the_next(file, function)
    others |= _in_other_branches(file, function)

    @cache
    def twins() -> list[tuple[File, Definition]]:
        if function.body or function.kind != "function":
            return []
        # Only in files named like its header, which keeps runs fast.
        paths = namesakes(project, file.path, Language.CPP)
        return list(redeclarations(project, file, function, paths))

    def doubts(name: str) -> Evidence | None:
        for other, twin in twins():
            for each in twin.parameters or ():
                if each.name == name:
                    return Evidence(other.path, each.span, f"here it is called `{name}`")
        return None

    if any(not each.name and each.kind == "ordinary" for each in parameters):
        # The docs are free to name what the declaration does not, unless a definition does.
        for other, twin in twins():
            named = twin.parameters or ()
            if not any(each.name for each in parameters) and all(each.name for each in named):
                accepts = others.__contains__
                return Signature(other, twin, named, accepts, is_certain=False, renamable=False)
        others |= parameter_names(*(twin for _, twin in twins()))
        is_open = True
    return Signature(
        file, function, parameters, others.__contains__, is_open,
        renamable=function.kind == "function", doubts=doubts,
    )  # fmt: skip


def template_signature(file: File, definition: Definition) -> Signature | None:
    """What `\\tparam` answers to. The comment of a specialisation describes the general form."""
    own = definition.template_parameters
    if not own or file.text.startswith("<", definition.name_span.end):
        return None
    sharing = _sharing_the_comment(file, definition)
    others = parameter_names(definition) | _template_names(file, definition)
    others |= _in_other_branches(file, definition)
    others.update(each.name for shared in sharing for each in shared.template_parameters)
    is_open = any(not each.name for each in own)
    return Signature(file, definition, own, others.__contains__, is_open, renamable=False)


def _template_names(file: File, definition: Definition | None) -> set[str]:
    """Give its own template parameters, and those of the classes around it."""
    if definition is None:
        return set()
    own = {each.name for each in definition.template_parameters}
    return own | _template_names(file, file.parent(definition))


def _sharing_the_comment(file: File, first: Definition) -> list[Definition]:
    """Give what follows without a comment of its own: overloads, or the members of a group."""
    start = first.span.start
    above = first.doc.span.start if first.doc else start
    marks = _GROUP_MARK.findall(file.text, max(above - 200, 0), start)
    closing = _GROUP_MARK.search(file.text, start) if marks[-1:] == ["{"] else None
    sharing = []
    for later in file.outline.definitions[first.index + 1 :]:
        in_group = closing and later.span.start < closing.start()
        if later.doc not in (None, first.doc) or not (in_group or later.name == first.name):
            break
        sharing.append(later)
    return sharing


def _meant_for_the_next(file: File, function: Definition) -> set[str]:
    """A function may have been put between a comment and the one whose parameters it lists."""
    entries = file.doc(function.doc).entries if function.doc else ()
    listed = {name.text for entry in entries if entry.kind == "parameter" for name in entry.names}
    for following in file.outline.definitions[function.index + 1 :][:1]:
        if following.doc is None and len(listed) > 1 and listed == parameter_names(following):
            return listed
    return set()


def _in_other_branches(file: File, definition: Definition) -> set[str]:
    """Only the first branch of an `#if` in a head is read."""
    end = definition.body.start if definition.body else definition.span.end
    found = _OTHER_BRANCH.search(file.text, definition.span.start, end)
    return set(_WORD.findall(file.text, found.end(), end)) if found else set()


def _inner_names(file: File, function: Definition) -> set[str]:
    """Give the names that are commented out, and those of a callback's own parameters."""
    head = file.text[function.name_span.end : (function.body or function.span).start]
    head = head or file.read(function.span)
    remarks = (head[span.start : span.end] for span in comments(head))
    short = [remark for remark in remarks if len(_WORD.findall(remark)) <= 3]
    callbacks = [each.type.partition("(")[2] for each in function.parameters or ()]
    return set(_WORD.findall(" ".join(short + callbacks)))
