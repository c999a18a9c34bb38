"""The licences and copyright holders that the head of a file names."""

from __future__ import annotations

import re
from functools import lru_cache

LICENCE_FILE = re.compile(r"(?i:licen[cs]e|copying)(?:\.\w+)?")
_NOTICE = re.compile(
    r"(?=[ABdEGgLMPpR])(?:"  # The first letters of what follows let the search skip ahead.
    r"(?P<Apache>\bApache[- ](?:Licen|2))"
    r"|(?P<MIT>Permission is hereby granted|\bMIT\b(?=[ -][Ll]icen|[ \t\r]*+$))"
    r"|(?P<BSD>Redistribution and use in source|\bBSD\b(?=[ -]\d|[ -][Ll]icen|-style|[ \t\r]*+$))"
    r"|(?P<zlib>provided 'as-is')"
    r"|(?P<MPL>\bMozilla\b|\bMPL-)"
    r"|(?P<GPL>(?i:\bGNU (?:Lesser|Library|Affero|General))|\b[AL]?GPL)"
    r"|(?P<Boost>\bBoost Software|\bBSL-)"
    r"|(?P<free>\bdisclaims copyright|\b[Pp]ublic [Dd]omain)"
    r"|(?P<EPL>\bEclipse Public|\bEPL-))",
    re.MULTILINE,
)
_COPYRIGHT = re.compile(r"[Cc©](?:(?<=©)|(?i:opyright)(?:Text)?:?[ \t]*+(?:\([Cc]\)|©|(?=\d)))(.*)")
_WORD = re.compile(r"[^\W\d_]{3,}")
# These stand in the names of holders that have nothing to do with each other.
_NO_NAMES = """
all rights reserved present and its the for others affiliates authors contributors developers team
inc ltd llc gmbh corp corporation company limited university institute research foundation project
group software open source com org edu gmail
"""
_HEAD = 2000
_REMEMBERED = 512  # One sample of files is asked about again and again.


def notices(text: str, head: int = _HEAD) -> list[re.Match[str]]:
    """Find the licences that a text names. `lastgroup` gives the name of each."""
    return list(_NOTICE.finditer(text, 0, head))


@lru_cache(maxsize=_REMEMBERED)
def licences_named(text: str, head: int = _HEAD) -> frozenset[str | None]:
    return frozenset(found.lastgroup for found in notices(text, head))


@lru_cache(maxsize=_REMEMBERED)
def holders(text: str, head: int = _HEAD) -> frozenset[str]:
    """Give the telling words of a text's copyright lines, in lower case."""
    lines = " ".join(_COPYRIGHT.findall(text, 0, head))
    return frozenset(_WORD.findall(lines.lower())).difference(_NO_NAMES.split())
