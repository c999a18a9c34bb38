"""The mentions of a thing in docstrings, comments and pages."""

from __future__ import annotations

import re
import sys

from docfix.analysis.around import definitions_around, documented_at
from docfix.analysis.docs.past import is_history
from docfix.analysis.python.signatures import signatures
from docfix.analysis.python.value import Value
from docfix.core.model import Language, Span
from docfix.core.text import whole_lines
from docfix.markup.block import TEXT_KINDS
from docfix.markup.context import (
    CPP_BLOCKS,
    entry_kind,
    is_in_a_type,
    may_be_a_product,
    names_another_kind,
)
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.by_name.in_python import InPython
from docfix.rewrite.by_name.markings import (
    block_of,
    has_command_or_role,
    is_link,
    is_marked_up,
    is_parameter,
    lister,
    target_of_fragment,
)
from docfix.rewrite.by_name.things import Thing, full_path
from docfix.rewrite.by_name.verdict import Verdict, record
from docfix.rewrite.outcome import Draft
from docfix.rewrite.python.inference import Inference
from docfix.rewrite.python.lineage import has_member
from docfix.rewrite.remainder import IN_STRING, OF_THE_PAST, is_plain_word

_QUALIFIERS = re.compile(r"(?<!\w)((?:\w+(?:\.|::|#))*)\Z")
_OPENS_FRAGMENT = re.compile(r"""(?:\]\(<?|\]: +|href=["'])#\Z""")
_CLOSES = re.compile(r"[ ;}]*+/[/*]++ *+(?i:end (?:of )?)?(?i:namespace )?(?>\w++::)*+")
# A product takes no article, unless it goes on to a noun: "a GitHub token".
_ARTICLE = re.compile(r"(?i)\b(?:an?|the|this|that|each|every|one|its|new|given|another)\s+\Z")
_NO_NOUN = re.compile(
    r"[.,;:)]|\s*+\Z|\s++(?:is|was|has|can|may|will|of|to|in|on|for|from|with|that|which|and|or|if)\b"
)
_OWN_BLOCKS = CPP_BLOCKS | {"python", "cython", "pytb", "text", "none", "rst"}
_FILE_NAME = re.compile(r"\.(?:pyi?|rst|md|html|txt|png|h|hpp|c|cc|cpp|cu)\b|[/-]\w")


class Mentions:
    def __init__(self, project: Project, thing: Thing, python: InPython, draft: Draft) -> None:
        self._values = project.shared(Inference)
        self._thing = thing
        self._python = python
        self._draft = draft
        self._paths = [full_path(project, member) for member in thing.members]

    def rename(self, file: File, span: Span) -> None:
        verdict = self._judge(file, span)
        if verdict is not Verdict.OTHER and is_history(file.path):
            self._draft.remark(file, span, OF_THE_PAST)
        else:
            record(self._draft, file, span, verdict)

    def note_string(self, file: File, span: Span) -> None:
        """A string that is not known to be read as a name is never changed."""
        line = whole_lines(file.text, span)
        start = max(file.text.rfind(quote, line.start, span.start) for quote in "\"'") + 1
        text = re.split("[\"']", file.text[max(start, line.start) : line.end])[0]
        at = span.start - max(start, line.start)
        is_word = is_plain_word(text, Span(at, at + len(self._thing.name)))
        record(self._draft, file, span, Verdict.OTHER if is_word else Verdict.UNPROVEN, IN_STRING)

    def _judge(self, file: File, span: Span) -> Verdict:
        thing, text = self._thing, file.text
        line = whole_lines(text, span)
        before = text[max(line.start, span.start - 200) : span.start]
        after = text[span.end : min(line.end, span.end + 200)]
        found = _QUALIFIERS.search(before)
        written = found[1] if found else ""
        before = before[: len(before) - len(written)]
        is_marked = bool(
            is_marked_up(file, line, Span(span.start - len(written), span.end))
            or after.startswith("(")
            or is_link(file, span)
            or (before.isspace() and not after and file.language is Language.RST)
        )
        if self._closes_it(file, span):
            return Verdict.OURS
        if verdict := self._in_entry(file, span):
            return verdict
        if is_parameter(file, span) and not written:
            return Verdict.OTHER
        if before[-1:] in ("/", "-") or _FILE_NAME.match(after):
            return Verdict.UNPROVEN if thing.is_distinctive else Verdict.OTHER
        if _OPENS_FRAGMENT.search(before) and not written:
            target = target_of_fragment(file, span)
            return self._judge(file, target) if target else Verdict.UNPROVEN
        if written in ("self.", "cls.") and file.language is Language.PYTHON:
            verdict = self._in_own_class(file, span)
            if verdict in (Verdict.OURS, Verdict.OTHER):
                return verdict
        if written:
            return self._qualified(file, span, re.findall(r"\w+", written))
        if owner := lister(file, span):
            return self._qualified(file, span, owner)
        if not is_marked and (doc := file.doc_at(span)) and is_in_a_type(doc, span):
            if not thing.is_distinctive:
                return self._as_type(file, span)
            is_marked = True
        if not (is_marked or thing.is_distinctive):
            block = block_of(file, span)
            is_checked = (block and (block.kind == "output" or block.name == "python")) or (
                not thing.name.islower() and self._is_other_language(file, span)
            )
            is_word = is_plain_word(text, span, is_message=True) or "#" in before
            return Verdict.UNPROVEN if is_checked and not is_word else Verdict.OTHER
        verdict = self._unqualified(file, span)
        is_open = verdict is Verdict.OURS and (
            self._is_other_language(file, span)
            or (not is_marked and self._may_be_a_product(file, span))
            or (not after.startswith("(") and self._may_be_another(file, span))
        )
        return Verdict.UNPROVEN if is_open else verdict

    def _closes_it(self, file: File, span: Span) -> bool:
        """Tell the name in `}  // namespace name`."""
        return any(
            own is file
            and found.kind == "namespace"
            and _CLOSES.fullmatch(file.text, found.span.end, span.start)
            for own, found in self._thing.members
        )

    def _in_entry(self, file: File, span: Span) -> Verdict | None:
        """Judge the name that heads an entry, by the class or module that lists it."""
        doc = file.doc_at(span) if file.language is Language.PYTHON else None
        kind, documented = doc and entry_kind(doc, span), documented_at(file, span)
        if kind == "parameter" and documented and documented.kind == "class":
            constructors = signatures(self._values.project, file, documented)
            written = [each for each in constructors if each.definition.kind == "function"]
            if any(each.taking(self._thing.name) for each in written):
                return Verdict.OTHER
            verdict = self._in_own_class(file, span)
            return Verdict.UNPROVEN if written and verdict is not Verdict.OTHER else verdict
        if kind != "attribute":
            return None
        if documented:
            return self._in_own_class(file, span)
        return None if self._python.is_member else self._in_module(file)

    def _as_type(self, file: File, span: Span) -> Verdict:
        """Judge one word in a type, where it may also be prose or another library's class."""
        name = self._thing.name
        if name.islower() or len(name) == 1:
            return Verdict.UNPROVEN if self._thing.kind == "class" else Verdict.OTHER
        if file.language is Language.PYTHON and not self._python.is_member:
            return self._in_module(file)
        return self._unqualified(file, span)

    def _in_own_class(self, file: File, span: Span) -> Verdict | None:
        for holder in definitions_around(file, span):
            if holder.kind == "class":
                own = self._values.resolver.symbol(file, holder)
                return self._python.member_of(Value("instance", own))
        return None

    def _in_module(self, file: File) -> Verdict:
        return self._python.name_in(self._values.code(file).scope_at(Span(0, len(file.text))))

    def _is_other_language(self, file: File, span: Span) -> bool:
        if file.text.endswith("`new ", 0, span.start):
            return not self._thing.written_in(Language.CPP)
        block = block_of(file, span)
        return bool(block and block.kind == "example" and block.name not in _OWN_BLOCKS)

    def _may_be_a_product(self, file: File, span: Span) -> bool:
        thing, doc, block = self._thing, file.doc_at(span), block_of(file, span)
        if thing.kind != "class" or thing.name.endswith(("Error", "Exception", "Warning")):
            return False
        if not may_be_a_product(file.text, span) or (block and block.kind not in TEXT_KINDS):
            return False
        if block and re.findall(r"\w+", file.read(block.span)) == [thing.name]:
            return False
        around = doc.span if doc else whole_lines(file.text, span)
        text = doc.text if doc else file.read(around)
        start, end = span.start - around.start, span.end - around.start
        return not (_ARTICLE.search(text, max(start - 40, 0), start) and _NO_NOUN.match(text, end))

    def _may_be_another(self, file: File, span: Span) -> bool:
        """Tell whether a name that fits only the thing may still mean what is no code."""
        thing, line, doc = self._thing, whole_lines(file.text, span), file.doc_at(span)
        if is_link(file, span) or has_command_or_role(file, line, span):
            return False
        owners = (found.scope[-1] for _, found in thing.members if found.scope)
        may_be_field = thing.kind == "variable" and any(owner in file.text for owner in owners)
        return names_another_kind(doc.text if doc else file.read(line), thing.name, may_be_field)

    def _unqualified(self, file: File, span: Span) -> Verdict:
        thing = self._thing
        at_home = any(
            own is file
            and (home := file.parent(found))
            and (home.span.covers(span) or (home.doc and home.doc.span.covers(span)))
            for own, found in thing.members
        )
        if at_home or (thing.is_sole and (thing.is_distinctive or not self._python.is_member)):
            return Verdict.OURS
        if file.language is Language.PYTHON and not self._python.is_member:
            return self._in_module(file)
        documents_it = self._is_documented_at(file, span)
        return Verdict.OURS if documents_it else self._in_current_module(file, span)

    def _is_documented_at(self, file: File, span: Span) -> bool:
        return any(o is file and d.doc and d.doc.span.covers(span) for o, d in self._thing.members)

    def _in_current_module(self, file: File, span: Span) -> Verdict:
        modules = re.findall(
            r"\.\. (?:py:)?(?:current|auto)?module:: +([\w.]+)", file.text[: span.start]
        )
        return self._qualified(file, span, modules[-1].split(".")) if modules else Verdict.UNPROVEN

    def _qualified(self, file: File, span: Span, written: list[str]) -> Verdict:
        owner = self._values.dotted(file, ".".join(written))
        if owner.symbol:
            verdict = self._python.member_of(owner)
            if verdict is not Verdict.UNPROVEN:
                return Verdict.OURS if verdict is Verdict.PRESUMED else verdict
        for path in self._paths:
            remaining = iter(path[:-1] if written[-1] != path[-1] else path)
            if all(part in remaining for part in written):
                return Verdict.OURS
        if self._is_standard(written):
            return Verdict.OTHER
        thing = self._thing
        if self._python.is_member and thing.is_sole and thing.is_distinctive:
            return Verdict.UNPROVEN if self._is_other_language(file, span) else Verdict.OURS
        return Verdict.OTHER if written[0] == "std" or owner.external else Verdict.UNPROVEN

    def _is_standard(self, written: list[str]) -> bool:
        """Tell a path into Python's own library, which docs name without importing it."""
        first = written[0]
        if first not in sys.stdlib_module_names or self._thing.written_in(Language.CPP):
            return False
        if self._python.is_member:  # In `queue.put`, the first word may be a variable.
            return has_member(".".join(written), self._thing.name)
        return not any(first in re.split("[/.]", path) for path in self._values.project.paths)
