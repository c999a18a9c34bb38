"""Which licence a licence file, or the head of a source file, names."""

from __future__ import annotations

import re

LICENCE_FILE = re.compile(r"(?i:licen[cs]e|copying)(?:\.\w+)?")
_NOTICE = re.compile(
    r"(?=[ABEGgLMPpR])(?:"  # The first letters of what follows let the search skip ahead.
    r"(?P<Apache>\bApache[- ](?:Licen|2))"
    r"|(?P<MIT>Permission is hereby granted|\bMIT\b(?=[ -][Ll]icen|[ \t\r]*+$))"
    r"|(?P<BSD>Redistribution and use in source|\bBSD\b(?=[ -]\d|[ -][Ll]icen|-style|[ \t\r]*+$))"
    r"|(?P<zlib>provided 'as-is')"
    r"|(?P<MPL>\bMozilla\b|\bMPL-)"
    r"|(?P<GPL>(?i:\bGNU (?:Lesser|Library|Affero|General))|\b[AL]?GPL)"
    r"|(?P<Boost>\bBoost Software|\bBSL-)"
    r"|(?P<EPL>\bEclipse Public|\bEPL-))",
    re.MULTILINE,
)
_HEAD = 2000


def notices(text: str) -> list[re.Match[str]]:
    """Find the licences that a text names at its head. `lastgroup` gives the name of each."""
    return list(_NOTICE.finditer(text, 0, _HEAD))


def licences_named(text: str) -> set[str | None]:
    return {found.lastgroup for found in notices(text)}
