"""The languages that docfix reads, found by suffix."""

from __future__ import annotations

import re
from functools import lru_cache

from docfix.core.model import Language
from docfix.languages.cpp.description import Cpp
from docfix.languages.cython.description import Cython
from docfix.languages.description import Description
from docfix.languages.mkdocs import Mkdocs
from docfix.languages.notebook.description import Notebook
from docfix.languages.pages import MARKDOWN, RST
from docfix.languages.python.description import Python

DESCRIPTIONS: dict[Language, Description] = {
    Language.PYTHON: Python(),
    Language.CPP: Cpp(),
    Language.RST: RST,
    Language.MARKDOWN: MARKDOWN,
    Language.NOTEBOOK: Notebook(),
    Language.MKDOCS: Mkdocs(),
}
# Files that count as one of the languages above, and are read in a way of their own.
_DIALECTS = {"pyx": Cython(), "pxd": Cython(is_part=True), "pxi": Cython(is_part=True)}
CODE = (Language.PYTHON, Language.CPP)
PAGES = tuple(language for language, each in DESCRIPTIONS.items() if each.is_page)
_BY_SUFFIX = {suffix: lang for lang, each in DESCRIPTIONS.items() for suffix in each.suffixes}
_BY_SUFFIX |= dict.fromkeys(_DIALECTS, Language.PYTHON)
_BY_NAME = {lang: re.compile(d.name_pattern) for lang, d in DESCRIPTIONS.items() if d.name_pattern}


@lru_cache(maxsize=1 << 17)
def language_of(path: str) -> Language | None:
    name = path.rpartition("/")[2]
    for language, pattern in _BY_NAME.items():
        if pattern.fullmatch(name):
            return language
    _, dot, suffix = name.rpartition(".")
    return _BY_SUFFIX.get(suffix.lower()) if dot else None


def description_of(path: str, language: Language) -> Description:
    return _DIALECTS.get(path.rpartition(".")[2].lower()) or DESCRIPTIONS[language]
