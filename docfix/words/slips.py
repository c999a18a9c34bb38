"""How many slips of the hand lie between two names."""

from __future__ import annotations

import re
from collections.abc import Iterable

FAR = 3
_DIGITS = re.compile(r"\d+")


def common_start(first: str, second: str) -> int:
    """Count the characters that two strings start with alike."""
    same = 0
    for left, right in zip(first, second, strict=False):
        if left != right:
            break
        same += 1
    return same


def edit_distance(first: str, second: str, limit: int = 2) -> int:
    """Count insertions, deletions, substitutions and transpositions, up to `limit` + 1."""
    if abs(len(first) - len(second)) > limit:
        return limit + 1
    same = common_start(first, second)
    first, second = first[same:], second[same:]
    if not first or not second:
        return len(first) + len(second)
    if limit == 0:
        return 1
    if limit == 1:
        is_swap = first[:2] == second[1::-1] and first[2:] == second[2:]
        return 1 if is_swap or first[1:] in (second, second[1:]) or first == second[1:] else 2
    rests = [(first[1:], second[1:]), (first[1:], second), (first, second[1:])]
    if first[:2] == second[1::-1]:
        rests.append((first[2:], second[2:]))
    return 1 + min(edit_distance(left, right, limit - 1) for left, right in rests)


def folded(name: str) -> str:
    return name.replace("_", "").lower()


def slips(first: str, second: str) -> int:
    """Give 0 for the same words spelt otherwise, 1 or 2 for a near miss, and else `FAR`.

    Two edits make a short name into any other, and other digits make another member of a series.
    """
    length = max(len(first), len(second))
    limit = 2 if length >= 8 else int(length >= 4)
    count = 0 if folded(first) == folded(second) else edit_distance(first, second, limit)
    return count if count <= limit and _DIGITS.findall(first) == _DIGITS.findall(second) else FAR


def near_names(wrong: str, names: Iterable[str]) -> list[str]:
    """Keep the names that are at most one slip away."""
    flat = folded(wrong)
    most, half = int(len(flat) >= 4), (len(wrong) - 1) // 2
    start, end = wrong[:half], wrong[len(wrong) - half :]
    number = max(_DIGITS.findall(wrong), key=len, default="")  # It rules out the rest of a series.
    numbered = (name for name in names if number in name) if number else names
    others = (name for name in numbered if abs(len(name) - len(wrong)) <= 3 and name != wrong)
    # One edit leaves a half as it was, and is far quicker to rule out than two are.
    close = (
        name
        for name in others
        if folded(name) == flat
        or ((name.startswith(start) or name.endswith(end)) and edit_distance(wrong, name, 1) < 2)
    )
    return sorted(name for name in close if slips(wrong, name) <= most)
