"""Check Doxygen's links in C and C++.

Macros and generated code hide much from a reader without a build, so a link is broken only if its
name stands nowhere in the project's code.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from docfix.api import (
    Collector,
    Definition,
    Evidence,
    File,
    Finding,
    Language,
    Project,
    Span,
    is_english,
    split_name,
)
from docfix.api.brackets import blanked
from docfix.api.links import Link, read_doxygen_links
from docfix.api.words import near_names

from .doubts import named_beside, self_link
from .report import Repair, finding
from .spelling import basis_of_slip, differs_in_the_middle, shares_words, spoils_a_word

_SIGNS = tuple(
    re.compile(rf"{mark}(?:ref|link|subpage|sa|see|copy[a-z]+)[ \t]") for mark in (r"\\", "@")
)
_HASH_LINK = re.compile(r" #(?!if|el|endif|def|include|pragma|undef)[A-Za-z_]")
_AUTOMATIC_LINK = re.compile(r"(?:\* |//[/!]).*?\w(?:::\w|\(\))")
_MARKS = ("ref", "link", "subpage", "sa ", "see", "copy", "#", "::", "()")
_BEFORE_A_BODY = rb"NAME(?<!\wNAME)(?<!public NAME)\s*+(?:final\s*+)?(?::(?!:)|\{)"
_SCOPE = rb"(?:class|struct|union|enum|namespace) [\w: ]{0,80}?\bNAME\s*+(?:final\s*+)?[:{]"
_LABEL = r"(?:[\\@](?:anchor|\w*section|\w*page|\w+group|paragraph|def|fn|class|var)\b.*\b|\{#)"
_LABELS = re.compile(r"[\\@](?:anchor|page|(?:sub){0,2}section|defgroup)[ \t]++(\w++)")
_TO_LABELS = ("ref", "subpage")
_ALSO_DECLARING = (".md", ".doxy", ".in", ".inc", ".def", ".proto", ".idl")
_SEPARATOR = re.compile(r"::|#")
_HOLDERS = ("class", "namespace", "enum")
_MAX_FILES = 20  # A namespace that is spread wider is not read.

Member = tuple[File, Definition]


def _suspects(file: File) -> list[Link] | None:
    """Keep the links that the file's own code does not account for."""
    if not any(sign.search(file.text) for sign in (*_SIGNS, _HASH_LINK, _AUTOMATIC_LINK)):
        return None
    comments = [(file.read(p.span), p.span.start) for p in file.doc_places if p.form == "comment"]
    links = [
        link
        for text, start in comments
        if any(mark in text for mark in _MARKS)
        for link in read_doxygen_links(text, start)
    ]
    words = set(re.findall(r"\w+", blanked(file.text))) if links else set()
    return [link for link in links if _is_suspect(link, words)] or None


def _is_suspect(link: Link, words: set[str]) -> bool:
    *qualifiers, name = _SEPARATOR.split(link.target)
    if name in words:
        return False
    if link.role == "automatic":  # Prose names much that is not the project's.
        is_of_a_class = bool(qualifiers) and qualifiers[-1][0].isupper()
        return bool(near_names(name, words)) or (is_of_a_class and _may_be_misspelt(name))
    may_be_a_label = link.role in _TO_LABELS and _may_be_misspelt(name)
    return bool(qualifiers or may_be_a_label or _look_alikes(name, words))


def _may_be_misspelt(name: str) -> bool:
    return any(len(word) > 4 and not is_english(word) for word in split_name(name))


def _look_alikes(name: str, names: Collection[str]) -> list[str]:
    inside = [new for new in names if new[:2] == name[:2] and differs_in_the_middle(name, new)]
    # Alone, the same words in another order prove little, but they outweigh a word more or less.
    reordered = [new for new in names if shares_words(name, new)] if inside else []
    return near_names(name, names) or sorted(reordered or inside)


SUSPECTS = Collector("cross-ref-doxygen", _suspects, list[Link], (Language.CPP,))


def check_doxygen_links(project: Project) -> Iterator[Finding]:
    for path, links in project.collected(SUSPECTS):
        file = project.file(path)
        for link in links:
            if file and (found := project.shared(_Checker).check(file, link)):
                yield found


class _Checker:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._code = project.sources(Language.CPP)
        self._holding: dict[str, list[str]] = {}
        self._in_code: dict[str, bool] = {}

    def check(self, file: File, link: Link) -> Finding | None:
        *qualifiers, name = _SEPARATOR.split(link.target)
        if self._stands_in_code(name):
            return None
        if link.role in _TO_LABELS and not qualifiers and (found := self._of_label(file, link)):
            return found
        around = [d for d in file.outline.definitions if d.kind in _HOLDERS and _holds(d, link)]
        if qualifiers:
            holders = self._holders(qualifiers)
            members, complete = self._members(holders)
        else:
            holders = []
            members, complete = self._members([(file, d) for d in around if d.kind == "class"])
            members = {d.name: (file, d) for d in file.outline.definitions} | members
        if name in members or (qualifiers and not holders):
            return None
        near = _look_alikes(name, members)
        # Without a look-alike, a plain name may be another project's, or inherited from one.
        if not (near or (qualifiers and complete)):
            return None
        repairs = []
        for new in near:
            home, member = members[new]
            in_scope = complete if qualifiers else member.parent in {d.index for d in around}
            place = Evidence(home.path, member.name_span, f"`{new}` is declared here")
            basis = _basis(name, new, in_scope=in_scope, is_qualified=bool(qualifiers))
            doubts = tuple(self_link(file, link, home, member))
            if basis == "longer-name":
                doubts += tuple(named_beside(file, link, new))
            repairs.append(Repair(link.target.removesuffix(name) + new, basis, place, doubts))
        if link.role == "automatic":
            # Prose also names the counterpart in another language.
            is_slip = any(each.basis == "slip" for each in repairs)
            if not is_slip or self.project.search(name, self.project.sources(Language.PYTHON)):
                return None
        certain = bool(qualifiers) and complete
        if not certain and all(each.basis == "lookalike" for each in repairs):
            return None
        proof = None
        for holder_file, holder in holders[:1]:
            proof = Evidence(holder_file.path, holder.name_span, f"`{holder.name}` has no `{name}`")
        cause = f"nothing in the code is called `{name}`"
        return finding(self.project, file, link, cause, proof, repairs, certain=certain)

    def _of_label(self, file: File, link: Link) -> Finding | None:
        """Labels come in families, so only a word that is spoilt shows what was meant."""
        repairs = [
            Repair(new, "near-name", self._labels[new])
            for new in near_names(link.target, self._labels)
            if spoils_a_word(link.target, new)
        ]
        cause = f"nothing in the code is called `{link.target}`"
        return finding(self.project, file, link, cause, None, repairs) if repairs else None

    @cached_property
    def _labels(self) -> dict[str, Evidence]:
        paths = self.project.search(re.compile(_LABELS.pattern.encode()), self._searchable)
        return {
            found[1]: Evidence(path, Span(*found.span(1)), f"`{found[1]}` is declared here")
            for path in paths
            for found in _LABELS.finditer(self.project.text(path) or "")
        }

    def _holders(self, qualifiers: list[str]) -> list[Member]:
        """Find the classes, enums or parts of a namespace that qualifiers may mean."""
        word = re.escape(qualifiers[-1]).encode(errors="replace")
        paths = self._files_holding(qualifiers[-1])
        for shape in (_BEFORE_A_BODY, _SCOPE):  # The first is quick, and leaves few files.
            paths = self.project.search(re.compile(shape.replace(b"NAME", word)), paths)
        if len(paths) > _MAX_FILES:
            return []
        return [
            (file, each)
            for file in filter(None, map(self.project.file, paths))
            for each in file.outline.definitions
            if each.kind in _HOLDERS
            and [*each.scope, each.name][-len(qualifiers) :] == qualifiers
            and (each.scope or (each.name,))[0] != "std"
        ]

    def _members(self, holders: list[Member]) -> tuple[dict[str, Member], bool]:
        """Give the members with the inherited ones, and whether every base could be seen."""
        members: dict[str, Member] = {}
        complete, reached = True, list(holders)
        for file, holder in reached:
            members = {name: (file, ds[0]) for name, ds in file.members(holder).items()} | members
            complete = complete and holder.kind != "namespace"
            for base in holder.bases:
                name = base.partition("<")[0].strip().removeprefix("::")
                bases = self._holders(name.split("::"))
                complete = complete and bool(bases)
                reached += [each for each in bases if each not in reached]
        return members, complete

    def _files_holding(self, name: str) -> list[str]:
        if name not in self._holding:
            self._holding[name] = self.project.search(name, self._code)
        return self._holding[name]

    def _stands_in_code(self, name: str) -> bool:
        if name not in self._in_code:
            self._in_code[name] = any(
                _declares(self.project.text(path) or "", name, is_page=path.endswith(".md"))
                for path in self._searched_for(name)
            )
        return self._in_code[name]

    def _searched_for(self, name: str) -> Iterator[str]:
        """Search a few files at a time, headers first: most names turn up early."""
        for start in range(0, len(self._searchable), 50):
            yield from self.project.search(name, self._searchable[start : start + 50])

    @cached_property
    def _searchable(self) -> list[str]:
        others = [path for path in self.project.paths if path.endswith(_ALSO_DECLARING)]
        return sorted(self._code, key=lambda path: "include/" not in path) + others


def _basis(name: str, new: str, *, in_scope: bool, is_qualified: bool) -> str:
    if not near_names(name, [new]):
        return "same-words" if shares_words(name, new) else "longer-name"
    basis = basis_of_slip(name, new, plural_will_do=False)
    may_be_prose = not is_qualified and name.isalpha() and name[1:] == name[1:].lower()
    # A class and the function that makes one often differ only in the first letter's case.
    may_be_another = may_be_prose or not in_scope or name[0].isupper() != new[0].isupper()
    return "near-name" if basis == "slip" and may_be_another else basis


def _declares(text: str, name: str, *, is_page: bool) -> bool:
    """Tell whether a name stands outside the comments, or is one of Doxygen's own labels."""
    word = re.compile(rf"{name}(?<!\w{name})\b")
    return bool(word.search(text)) and bool(
        (not is_page and word.search(blanked(text))) or re.search(rf"{_LABEL}{name}\b", text)
    )


def _holds(definition: Definition, link: Link) -> bool:
    own_doc = definition.doc and definition.doc.span.covers(link.span)
    return bool(own_doc) or definition.span.covers(link.span)
