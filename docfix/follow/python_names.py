"""Follow a reference that leads to a Python object from where it is written."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.analysis.docs.published import Published
from docfix.core.model import Doubt, Language
from docfix.follow.change import Change
from docfix.follow.meanings import Meanings, is_distinctive
from docfix.follow.python_paths import Parts, PythonPaths, Spelling
from docfix.follow.references import Reference
from docfix.follow.report import Lead

_IMPORT = re.compile(r"\bimport (\w++(?>\.\w++)++)")


class PythonNames:
    def __init__(self, change: Change, paths: PythonPaths, meanings: Meanings) -> None:
        self._change, self._paths, self._meanings = change, paths, meanings

    def follow(self, reference: Reference) -> list[Lead] | None:
        """Give None if it led to nothing in the old project."""
        names = tuple(reference.names)
        if reference.text != ".".join(names) or reference.has_receiver:
            return None
        for scope, is_stated in self._scopes(reference):
            symbols = self._paths.before((*scope, *names))[len(scope) :]
            if len(symbols) < (1 if is_stated else 2):
                continue
            is_module = symbols[0].definition is None
            if is_module and len(symbols) == 1 and not _may_name_a_module(reference, scope):
                continue
            found = self._paths.spelling((*scope, *names))
            if found is None or (not is_stated and self._has_namesake(names, found)):
                return []
            return list(self._leads(reference, scope, found, is_module, is_stated))
        return None

    def _scopes(self, reference: Reference) -> Iterator[tuple[Parts, bool]]:
        """Yield where a name may be looked up, and whether the place itself says so."""
        module, owner = (
            tuple(filter(None, x.split("."))) for x in (reference.module, reference.owner)
        )
        if reference.form == "entry" or reference.role == "member":
            yield (*module, *owner), True
            return
        names = reference.names
        is_marked = reference.form in ("link", "listing", "declaration")
        is_clear = is_marked or len(names) > 1 or is_distinctive(names[0])
        is_quoted = reference.form in ("quoted", "example", "type")
        if reference.is_other_language or reference.may_be_data:
            module = owner = ()
        # In `response.text`, the first word is as a rule a variable, and no attribute of the class.
        is_variable = len(names) > 1 and names[0].islower() and not is_marked
        if owner and not is_variable and (is_clear or reference.form == "quoted"):
            yield (*module, *owner), True
        is_near = reference.file.language is Language.PYTHON or names[0][0].isupper()
        yield (), True
        if module and (is_clear or (is_quoted and (is_near or reference.is_called))):
            yield module, True
        if len(names) > 1 and not self._meanings.is_foreign(names[0]):
            yield from ((place, False) for place in self._paths.places)

    def _has_namesake(self, names: Parts, found: Spelling) -> bool:
        """Tell whether the end of a path still fits something, which it may then mean."""
        return (
            any(
                f".{self._paths.modules.name_of(file.path)}.{each.qualified_name}".endswith(
                    f".{'.'.join(names)}"
                )
                for file, each in self._meanings.definitions(names[-1])
            )
            and found.event.is_gone
        )

    def _leads(
        self, reference: Reference, scope: Parts, found: Spelling, is_module: bool, is_stated: bool
    ) -> Iterator[Lead]:
        file, span, names = reference.file, reference.span, tuple(reference.names)
        doubts = []
        if found.parts is None:
            if not scope or reference.form == "listing" or self._is_really_gone(reference):
                yield _lead(reference, None, found)
            return
        inside = self._paths.now(scope)
        if found.parts[: len(inside)] == inside and (is_module or not scope):
            written = found.parts[len(inside) :]
        elif is_module:
            written = found.parts
        else:
            written = found.renamed[len(scope) :]
            if (
                reference.form == "listing"
                and is_stated
                and not self._paths.exists((*inside, *written))
            ):
                written = found.parts
                note = "it has left the module that the page lists"
                doubts.append(Doubt(file.path, span, note, "leaves-its-scope"))
        if reference.form == "link" and self._stays_declared((*scope, *names), found):
            note = "a page still declares it by hand under the old path"
            doubts.append(Doubt(file.path, span, note, "declared-there"))
        if reference.role == "anchor" and found.parts != found.renamed:
            note = "it has moved, and may be on another page now"
            doubts.append(Doubt(file.path, span, note, "leaves-its-scope"))
        if reference.form == "example" and self._loses_its_import(reference, found.parts):
            note = "it has left the module that the example imports"
            doubts.append(Doubt(file.path, span, note, "leaves-its-scope"))
        if written != names and written:
            yield _lead(reference, ".".join(written), found, *doubts)

    def _loses_its_import(self, reference: Reference, now: Parts) -> bool:
        """`import kiln.core` does not bring `kiln.cooling` along."""
        imported = (tuple(each.split(".")) for each in _IMPORT.findall(reference.doc.text))
        homes = {each: self._paths.now(each) for each in imported}
        was_inside = any(reference.names[: len(each)] == [*each] for each in homes)
        return was_inside and not any(now[: len(each)] == each for each in homes.values())

    def _is_really_gone(self, reference: Reference) -> bool:
        """A short name may as well mean what has the name elsewhere."""
        return len(reference.names) > 1 or self._meanings.is_unused(reference.names[0])

    def _stays_declared(self, parts: Parts, found: Spelling) -> bool:
        is_module = self._paths.modules.exists(".".join(found.parts or ()))
        if is_module or found.parts == found.renamed or not self._paths.exists(parts[:-1]):
            return False
        declared = self._change.new.shared(Published).at(".".join(parts))
        return any(not each.imported for each in declared)


def _may_name_a_module(reference: Reference, scope: Parts) -> bool:
    """One word that is a module's name is as a rule something else too."""
    if reference.form in ("link", "listing", "declaration"):
        return len(reference.names) == 1 and (
            reference.form != "link" or not scope or _has_mod_role(reference)
        )
    text = reference.file.text
    is_imported = text.endswith(("import ", "from ", "python -m "), 0, reference.span.start)
    return not scope and is_imported and reference.form in ("example", "quoted")


def _has_mod_role(reference: Reference) -> bool:
    return "mod" in reference.file.text[max(reference.span.start - 8, 0) : reference.span.start]


def _lead(reference: Reference, text: str | None, found: Spelling, *doubts: Doubt) -> Lead:
    return Lead(
        reference.rule,
        reference.file,
        reference.span,
        text,
        "resolved-before",
        found.event,
        doubts,
        is_listed=reference.form in ("listing", "declaration"),
    )
