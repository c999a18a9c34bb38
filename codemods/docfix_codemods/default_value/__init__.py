"""`default-value`: the documented default is not the signature's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import (
    Codemod,
    Definition,
    Doubt,
    Edit,
    Evidence,
    File,
    Finding,
    Fix,
    Language,
    Project,
    Safety,
)
from docfix.api.code import help_texts, signatures
from docfix_codemods.default_value.constants import binding, constant, is_enumerator
from docfix_codemods.default_value.grading import GRADES, basis_of, doubts_of_defect, exchanged
from docfix_codemods.default_value.holders import inherits
from docfix_codemods.default_value.leftovers import (
    doubts_of_entry,
    restating,
    restating_outside,
    sentences,
    told_in_words,
)
from docfix_codemods.default_value.suspects import SUSPECTS, Statement, Suspect, suspects
from docfix_codemods.default_value.values import Value, differ, read_stated, read_value, respell

RULE = "default-value"
_CALLS = ("__new__", "__call__", "forward")
_OVERLOAD = re.compile(r"\s*+[\\@]overload\s*+")


def _find(project: Project) -> Iterator[Finding]:
    for path, indices in project.collected(SUSPECTS):
        file = project.file(path)
        for own, doc in (*file.documented(), *help_texts(file)) if file else ():
            if file and own.index in indices:
                inherited = signatures(project, file, own) if inherits(file, own) else []
                found = list(suspects(file, own, doc, *inherited[-1:]))
                yield from filter(None, (_finding(project, file, each, found) for each in found))


def _finding(
    project: Project, file: File, suspect: Suspect, beside: list[Suspect]
) -> Finding | None:
    home, holder, default, span, *_ = suspect.held
    real = read_value(default)
    if real is None:
        return None
    evidence = [Evidence(home.path, span, f"the default is {default}")]
    scope = holder if holder.kind == "class" else home.parent(holder)
    if real.kind == "name" and (found := constant(project, home, scope, real.text)):
        real = found.value
        evidence.append(found.evidence)
    wrong = [each for each in suspect.statements if _is_wrong(project, home, suspect, each, real)]
    if not wrong or _fits_an_overload(home, suspect, wrong[0].written):
        return None
    edits = tuple(Edit(file.path, each.span, _replacement(real, each.written)) for each in wrong)
    # argparse fills its help texts in with `%`. Their definitions are made up, with no index.
    if holder.index < 0 and ".add_argument(" in file.text:
        edits = tuple(Edit(each.path, each.span, each.text.replace("%", "%%")) for each in edits)
    bases = (basis_of(each.written, real, home.language) for each in wrong)
    basis = max(bases, key=list(GRADES.bases).index)
    if suspect.held.basis and GRADES.bases[basis] is not Safety.CHOICE:
        basis = suspect.held.basis
    doubts = [*doubts_of_defect(file.path, suspect, wrong), *exchanged(suspect, beside)]
    # Words that explain the old value would be untrue of the new one.
    explained = any(each.standing == "explained" for each in wrong)
    return Finding(
        RULE,
        file.path,
        wrong[0].span,
        f"`{suspect.name}` is documented to default to {wrong[0].written}, but defaults to"
        f" {edits[0].text}; if the docs are right, change the code",
        tuple(evidence),
        () if explained else (_fix(project, suspect, wrong[0], real, edits, basis, doubts),),
        suspect.described.symbol,
        certain=GRADES.bases[basis] is Safety.SAFE and not doubts,
    )


def _fix(
    project: Project,
    suspect: Suspect,
    wrong: Statement,
    real: Value,
    edits: tuple[Edit, ...],
    basis: str,
    doubts: list[Doubt],
) -> Fix:
    path, new, rest = edits[0].path, edits[0].text, sentences(suspect)
    doc = file.doc_at(wrong.span) if (file := project.file(path)) else None
    outside = restating_outside(doc, suspect, wrong) if doc and doc.entries else None
    told, restated = told_in_words(path, rest), restating(rest, wrong, new) or outside
    # The shared doubt passes over a plain word, which `True` or a string's contents may be.
    note = f"the docs would still say `{wrong.written}` here"
    left = Doubt(path, restated, note, "still-stated") if restated else None
    found = [told] if told else doubts_of_entry(path, suspect, rest, real)
    is_bug = any(doubt.name == "code-in-doubt" for doubt in doubts)
    basis = "told-in-words" if told else "slip-in-code" if is_bug else basis
    return GRADES.fix(project, basis, f"Write `{new}`", edits, [*doubts, left, *found])


def _fits_an_overload(file: File, suspect: Suspect, written: str) -> bool:
    stated = read_value(written)
    return any(
        value.kind == stated.kind != "name" and not differ(stated, value)
        for other in _described_too(file, suspect)
        for each in other.parameters or ()
        if each.name == suspect.name and stated and (value := read_value(each.default or ""))
    )


def _described_too(file: File, suspect: Suspect) -> list[Definition]:
    """Docs may stand for several declarations, or for what a class or a function makes."""
    holder = suspect.held.holder
    members = file.members(file.parent(holder))
    if file.language is not Language.CPP:
        is_of_class = holder.name == "__init__" and ".__init__." not in suspect.described.symbol
        called = [each for name in _CALLS if is_of_class for each in members.get(name, ())]
        return called + [each for made in file.members(holder).values() for each in made]
    return [
        other
        for other in members.get(holder.name, ())
        if other is not holder
        if not other.doc or other.doc == holder.doc or _OVERLOAD.fullmatch(file.doc(other.doc).text)
    ]


def _is_wrong(
    project: Project, file: File, suspect: Suspect, statement: Statement, real: Value
) -> bool:
    stated = read_stated(statement.written, real)
    if stated is None:
        return False
    if stated.kind == real.kind == "name":
        return _are_other_members(project, file, stated.text, real.text)
    if stated.kind == "name" and stated.text in suspect.options and real.text in suspect.options:
        stated = Value("string", stated.text)
    return differ(stated, real)


def _are_other_members(project: Project, file: File, stated: str, real: str) -> bool:
    """Tell whether two names are members of one enumeration, and neither an alias of the other."""
    found = binding(project, file, None, real)
    if found is None:
        return _are_unlike_neighbours(stated, real)
    if not is_enumerator(*found):
        return False
    home, member = found
    others = home.members(home.parent(member)).get(re.split(r"[.:]", stated)[-1], [])
    if len(others) != 1 or others[0] is member:
        return False
    values = [home.read(each.body) if each.body else each.name for each in (member, others[0])]
    aliased = others[0].name == values[0] or member.name == values[1]
    return not aliased and (values[0] != values[1] or values[0].endswith("auto()"))


def _are_unlike_neighbours(stated: str, real: str) -> bool:
    """Tell `nn.GELU` from `nn.ReLU`. Names in lower case, as in `np.double`, are often aliases."""
    (home, first), (other_home, second) = (each.rpartition(".")[::2] for each in (stated, real))
    are_proper = first[:1].isupper() and second[:1].isupper()
    is_indirect = "default" in second.lower()
    unlike = differ(Value("string", first), Value("string", second))
    return bool(home) and home == other_home and are_proper and unlike and not is_indirect


def _replacement(real: Value, written: str) -> str:
    if real.kind == "name":  # Keep the qualifiers that the docs chose.
        return re.sub(r"\w+$", re.split(r"[.:]", real.text)[-1], written)
    return respell(real, written)


CODEMOD = Codemod(
    RULE, "The documented default is not the signature's", _find, (SUSPECTS,), bases=GRADES.bases
)
