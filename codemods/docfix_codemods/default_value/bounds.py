"""The bounds that a sentence sets on a number."""

import re
from operator import ge, gt, le, lt

_MORE, _LESS = "(?:greater|larger|bigger|higher|more)", "(?:less|smaller|lower|fewer)"
_OR_EQUAL = "(?:than )?or equal(?: to| than)?"
_LIMIT = r" ?(-?\d++(?:\.\d++)?(?:e[-+]?\d++)?|zero|one)\b(?![,/]\d| ?[*^%])"
_IN_WORDS = {"zero": "0", "one": "1", "": "0"}
# Each has one group for its limit, which is empty for a sign.
_BOUNDS = [
    (ge, rf"(?:at least|>=|≥|{_MORE} {_OR_EQUAL}|not? {_LESS} than){_LIMIT}"),
    (le, rf"(?:at most|<=|≤|{_LESS} {_OR_EQUAL}|not? {_MORE} than){_LIMIT}"),
    (gt, rf"(?:>|above|{_MORE} than){_LIMIT}"),
    (lt, rf"(?:<|below|{_LESS} than){_LIMIT}"),
    (ge, rf"{_LIMIT} or {_MORE}"),
    (le, rf"{_LIMIT} or {_LESS}"),
    (ge, r"(?:non[- ]?|not )negative()\b"),
    (le, r"(?:non[- ]?|not )positive()\b"),
    (gt, r"positive()\b"),
    (lt, r"negative()\b"),
]
# Without a demand, as in "if less than 0", a comparison speaks of one case.
_DEMAND = re.compile(r"\b(?:must|should|has to|needs to)( not)? be ")
_SIGNED_NUMBER = re.compile(
    r"(?:an? )?(?:strictly )?(?:non[- ]?)?(?:posi|nega)tive (?:int|integer|float|number)\b"
)
_FILLER = re.compile(r"(?:an? )?(?:(?:int|integer|float|number|value) )?(?:strictly )?")
_AND = re.compile(r",? (?:and|but) ")
_OR = re.compile(r"(?: \w++)?,? or (?!equal|else|an? (?:error|exception))")


def breaks_a_bound(sentence: str, number: float) -> bool:
    text = " ".join(sentence.lower().replace("`", "").split())
    starts = [(found.end(), bool(found[1])) for found in _DEMAND.finditer(text)]
    if _SIGNED_NUMBER.match(text):
        starts.append((0, False))
    return any(
        _holds(clause, number) is is_denied
        for start, is_denied in starts
        for clause in _AND.split(text[start:])[:2]
    )


def _holds(clause: str, number: float) -> bool | None:
    """Give None if the clause sets no bound, or allows more: "positive, or -1 for all"."""
    clause = _FILLER.sub("", clause, count=1)
    for compare, pattern in _BOUNDS:
        if (found := re.match(pattern, clause)) and not _OR.match(clause, found.end()):
            return bool(compare(number, float(_IN_WORDS.get(found[1], found[1]))))
    return None
