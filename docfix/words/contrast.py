"""Names that look alike and mean the contrary."""

# ruff: noqa: SIM905

from __future__ import annotations

from docfix.words.splitting import split_name

_CONTRASTS = [
    frozenset(group.split())
    for group in (
        "min max, minimum maximum, src dst, src dest, source target, source destination,"
        " in out, input output, start stop, send receive,"
        " first last, first second, begin end, start end, left right, top bottom, old new,"
        " lower upper, low high, row col, rows cols, row column, width height depth, x y z,"
        " read write, send recv, prev next, parent child, enable disable, include exclude,"
        " lhs rhs, ms us ns sec, deg rad, bits bytes, key value, client server, local remote,"
        " ms us ns s, ms us ns secs, ms us ns seconds, degrees radians, bytes kb mb gb, cpu gpu,"
        " encode decode, encoder decoder, encrypt decrypt, pack unpack, lock unlock, get set"
    ).split(",")
]
_NEGATIONS = frozenset("no not non dont disable skip without".split())


def are_opposed(first: str, second: str) -> bool:
    """Tell names that differ in a word of contrary meaning, in an axis or in a unit."""
    ours, theirs = set(split_name(first)), set(split_name(second))
    one, two = ours - theirs, theirs - ours
    if len(one) == len(two) == 1:
        pair = one | two
        return any(pair <= group for group in _CONTRASTS)
    return len(one | two) == 1 and one | two <= _NEGATIONS
