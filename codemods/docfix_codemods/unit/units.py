"""The units that are known, and how prose and names spell them."""

from __future__ import annotations

import math
import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from docfix.api import split_name
from docfix.api.words import near_names

Dimension = Literal["time", "angle", "size"]


class Unit(NamedTuple):
    """`size` is in seconds, radians or bytes. `spellings` are those that can follow "in"."""

    name: str
    dimension: Dimension
    size: float
    spellings: tuple[str, ...]


def _unit(dimension: Dimension, size: float, spellings: str) -> Unit:
    words = tuple(spellings.split())
    return Unit(words[0], dimension, size, words)


UNITS = {
    unit.name: unit
    for unit in (
        _unit("time", 1e-9, "nanoseconds nanos nsecs nsec ns"),
        _unit("time", 1e-6, "microseconds micros usecs usec us µs μs"),
        _unit("time", 1e-3, "milliseconds millis msecs msec ms"),
        _unit("time", 1, "seconds secs sec s"),
        _unit("time", 60, "minutes mins"),
        _unit("time", 3600, "hours hrs"),
        _unit("time", 86400, "days"),
        _unit("time", 604800, "weeks"),
        _unit("angle", 1, "radians rads rad"),
        _unit("angle", math.pi / 180, "degrees degs deg"),
        _unit("size", 1 / 8, "bits"),
        _unit("size", 1, "bytes octets"),
        _unit("size", 2**10, "KiB kibibytes kilobytes kbytes KB"),
        _unit("size", 2**20, "MiB mebibytes megabytes mbytes MB"),
        _unit("size", 2**30, "GiB gibibytes gigabytes gbytes GB"),
    )
}
_BY_SPELLING = {
    form: unit
    for unit in UNITS.values()
    for spelling in unit.spellings
    for form in (spelling.lower(), spelling.removesuffix("s") if len(spelling) > 4 else "")
    if form
} | {"bit": UNITS["bits"], "day": UNITS["days"]}
# These are everyday words or common abbreviations too, unless their place shows otherwise.
_AMBIGUOUS = frozenset({"s", "us", "ns"})
# Prose without one of these words declares no unit that is worth a search.
UNIT_WORDS = frozenset(_BY_SPELLING) - {"s", "us", "bit", "byte", "second", "day", "degree"}
_NOT_IN_NAMES = frozenset({"second", "degree", "bit", "byte", "day", "minute", "hour", "week"})


class Mention(NamedTuple):
    """A unit in prose. It is `declared` in "in seconds" or "(ms)", and not in "5 seconds"."""

    unit: Unit
    start: int
    end: int
    declared: bool
    amount: str


def spelt(word: str) -> Unit | None:
    return _BY_SPELLING.get(word.lower().replace("-", ""))


def is_misspelt_in(text: str, unit: Unit) -> bool:
    """Tell whether a text gives a unit with a slip, as "in secnods" does."""
    words = re.findall(r"\bin\s++([a-z]{6,})", text.lower())
    return any(near_names(name, words) for name in (unit.name, unit.name.removesuffix("s")))


def scaled(unit: Unit, scale: float) -> Unit | None:
    """Give the unit of a value that is in `unit` once it has been multiplied by `scale`."""
    size = unit.size * abs(scale)
    alike = (other for other in UNITS.values() if other.dimension == unit.dimension)
    return next((other for other in alike if math.isclose(other.size, size, rel_tol=1e-3)), None)


@lru_cache(maxsize=1 << 14)
def unit_of_name(name: str) -> Unit | None:
    """Read the suffix of `timeout_ms`, `maxBytes` or `nbytes`."""
    words = split_name(name)
    if not words or words[-1] in _NOT_IN_NAMES or {"per", "to", "2"} & set(words):
        return None
    if words[-1] in _AMBIGUOUS and len(words) == 1:
        return None
    return UNITS["bytes"] if words[-1] == "nbytes" else spelt(words[-1])


@lru_cache(maxsize=1 << 12)
def conversion(name: str) -> tuple[Unit, Unit] | None:
    """Read what `deg2rad` or `ms_to_seconds` takes and gives."""
    words = split_name(name)
    if len(words) != 3 or words[1] not in ("2", "to"):
        return None
    taken, given = spelt(words[0]), spelt(words[2])
    return (taken, given) if taken and given and taken.dimension == given.dimension else None


@cache
def _mention_pattern() -> re.Pattern[str]:
    return re.compile(
        r"(?:(?P<lead>\b(?:in|(?:number|units) of)\s+(?:(?:fractional|whole)\s+)?|[(\[])"
        r"|(?<![\w.])(?P<amount>\d[\d.]{0,20})[ -]?|(?<![^\W_]))"
        r"(?P<word>(?:(?:milli|micro|nano)-)?[^\W\d_]++|°)",
        re.IGNORECASE,
    )


def mentions(text: str) -> list[Mention]:
    found, at = [], 0
    while match := _mention_pattern().search(text, at):
        word, lead, at = match["word"], match["lead"], match.end()
        unit = UNITS["degrees"] if word == "°" else spelt(word)
        if unit is None:
            at = match.start("word") if lead else at  # The word may be the "in" of "(in ms)".
            continue
        bracketed = lead in ("(", "[")
        closed = text[at : at + 1] in (")", "]")
        declared = bool(lead) and (closed or not bracketed)
        if word == "s" and bracketed and text[match.start() - 1 : match.start()].isalpha():
            continue  # The plural of "item(s)".
        if word.lower() in _AMBIGUOUS and not (declared or match["amount"]):
            continue
        found.append(Mention(unit, *match.span("word"), declared, match["amount"] or ""))
    return found


@lru_cache(maxsize=1 << 10)
def declared_unit(text: str) -> Unit | None:
    """Give the one unit that a description says its value is in."""
    declared = {mention.unit for mention in mentions(text) if mention.declared}
    return declared.pop() if len(declared) == 1 else None
