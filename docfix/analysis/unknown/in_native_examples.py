"""The names that C and C++ examples use and the project does not have.

Macros and generated code hide much from a reader without a build, so a name counts only if it
stands nowhere in the project's code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.analysis.docs.past import tells_of_change
from docfix.analysis.unknown.file_words import WORDS
from docfix.analysis.unknown.guesses import is_compound, is_placeholder
from docfix.analysis.unknown.meant import need_not_run
from docfix.analysis.unknown.name import UnknownName, describes_the_present
from docfix.analysis.unknown.vocabulary import Vocabulary
from docfix.core.model import Language, Span
from docfix.core.text import whole_words
from docfix.languages.cpp.lexer import blanked
from docfix.languages.known import PAGES, language_of
from docfix.markup.blocks import block_at
from docfix.markup.doc import Doc
from docfix.project.file import File
from docfix.project.project import Project

_LANGUAGES = ("c", "cpp", "c++", "cc", "cxx", "cuda", "h", "hpp")
_SIGNS = ("\\code", "@code", "```", "~~~")
_IS_MEMBER = re.compile(r"(?:\.|->|::)\Z")
_IS_CALLED = re.compile(r" ?(?:\(|::)")
_DECLARES = re.compile(r"(?:\w[*&> ]*[*& ]|#define )(?<!return )(?<!new )(?<!else )(?<! && )\Z")


def unknown_in_native_examples(project: Project) -> Iterator[UnknownName]:
    vocabulary = project.shared(Vocabulary)
    for path, found in project.collected(WORDS, _with_examples(project)):
        scopes = {
            name: parts[0]
            for parts in (each.split("::") for each in found.paths.split() if "::" in each)
            for name in [n for n in parts[1:] if not vocabulary.in_code(n)][:1]
            if vocabulary.is_own_namespace(parts[0])
        }
        names = {*scopes, *found.names.split()} if describes_the_present(project, path) else ()
        for name in sorted(names):
            guess = vocabulary.guess(name)
            guess = guess if guess and is_compound(guess.text) else None
            is_scoped = name in scopes and not is_placeholder(name)
            is_suspect = guess or (is_scoped and not vocabulary.stands_anywhere(name))
            if is_suspect and (file := project.file(path)) and (spans := _uses(file, name)):
                message = f"`{name}` stands nowhere in the project's code"
                yield UnknownName(file, name, spans, message, [guess] if guess else [])


def _with_examples(project: Project) -> list[str]:
    """Give the targets that may show C or C++ in a block of code."""
    if not project.sources(Language.CPP):
        return []
    native = [path for path in project.targets if language_of(path) is Language.CPP]
    pages = [path for path in project.targets if language_of(path) in PAGES]
    return sorted({*pages, *(path for sign in _SIGNS for path in project.search(sign, native))})


def _uses(file: File, name: str) -> list[Span]:
    """Give the places where examples call a name or take it as a member, unless one declares it."""
    spans, is_used = [], False
    for span in whole_words(file.text, name):
        doc = file.doc_at(span)
        block = block_at(doc, span.start) if doc else None
        if not (doc and block and block.kind == "example"):
            continue
        if block.name not in _LANGUAGES and (block.name or doc.syntax != "doxygen"):
            continue
        code, at = blanked(doc.read(block.span)), span.start - block.span.start
        before = code[max(at - 20, 0) : at]
        if _DECLARES.search(before) or tells_of_change(file, span):
            return []
        if code.startswith(name, at) and not _is_meant(file, doc, block.span):
            spans.append(span)
            is_used |= bool(_IS_MEMBER.search(before) or _IS_CALLED.match(code, at + len(name)))
    return spans if is_used else []


def _is_meant(file: File, doc: Doc, block: Span) -> bool:
    return need_not_run(file, doc, block, doc.read(block), "//")
