"""What an entry's description says about the parameter that it might mean."""

# ruff: noqa: SIM905

from __future__ import annotations

import re
from itertools import pairwise

from docfix.api import Parameter, Span, is_english, split_name
from docfix.api.words import Likeness, differing_words, likeness, same_word, singular
from docfix_codemods.param_name.claims import Claim
from docfix_codemods.param_name.occurrences import occurrences
from docfix_codemods.param_name.signature import Subject
from docfix_codemods.param_name.stated import FAMILY_OF, NEUTRAL, written_type

FILLERS = frozenset("the and for arg with from out use new val value ptr".split())
_GENERIC = frozenset(
    "data input inputs output value values other source target result object array tensor function"
    " point points cloud image signal matrix func expr item self".split()
)
_VAGUE = _GENERIC | FILLERS | {"a", "an", "i", "in", "is", "of", "to"}
_SIZES = frozenset("size len length count num number".split())
_HANDLES = frozenset("id ids identifier name names index idx uuid".split())
_NUMBERED = frozenset({"id", "index", "idx"})
_DENIALS = frozenset("no not non dont un dis disable skip without".split())
_IDLE = frozenset("unused ignored dummy reserved".split())
_CLASS = re.compile(r"\b(?!Optional|Union|None|Any|String|List|Tuple)[A-Z][a-z]")
_QUOTED_CLASS = re.compile(r"`[A-Z][a-z]++[A-Z]")
_ALIAS = re.compile(r"(?i)(?:\w++ )?(?:alias|synonym|same) (?:for|of|as|to) \W*+(\w++)")
_CLAUSE_END = re.compile(r"[.,;] | \[")
_QUALIFIER = re.compile(r"\w++(?:::|\.)")
_IDENTIFIER = re.compile(r"\w+")
_NO_QUALIFIERS = frozenset("the a an of all input output given resultant".split())
_HEAD_START = re.compile(r"(?:\n|param\S*+)[ \t]*+\Z")


def describes(description: str, name: str) -> bool:
    """Tell whether the start of a description holds a telling word of a name."""
    said = split_name(description[:120].partition(". ")[0])
    own = [word for word in split_name(name) if len(word) > 2 and word not in FILLERS]
    return any(same_word(word, other) for word in own for other in said if other not in FILLERS)


def _opening(claim: Claim) -> tuple[str, ...]:
    """Give the words of a description's first clause, which says what the thing is."""
    return split_name(_CLAUSE_END.split(claim.description[:120], maxsplit=1)[0])


def _says(said: tuple[str, ...], word: str) -> bool:
    """Tell whether a word is among others, perhaps cut short or as their initials."""
    if word in FILLERS:
        return False
    is_initials = len(word) in (2, 3) and word in "".join(o[0] for o in said if o not in FILLERS)
    return (is_initials and word not in said and not is_english(word)) or (
        len(word) > 2 and any(same_word(word, other) for other in said if other not in FILLERS)
    )


def _only_in(first: str, *others: str) -> list[str]:
    rest = [word for other in others for word in split_name(other)]
    return [word for word in split_name(first) if not any(same_word(word, each) for each in rest)]


def _class_words(parameter: Parameter) -> list[str]:
    """Give the last word of each class in a type: a `const MeshWriterPtr` is a writer."""
    names = _IDENTIFIER.findall(_QUALIFIER.sub("", parameter.type))
    words = ([w for w in split_name(name) if w not in NEUTRAL][-1:] for name in names)
    return [word for last in words for word in last if word not in FAMILY_OF]


def speaks_of_new(claim: Claim, parameter: Parameter) -> bool:
    """Tell whether an entry names the parameter's class, or a word that only its name has."""
    words = _only_in(parameter.name, claim.name.text) + _class_words(parameter)
    said, own = _opening(claim), set(split_name(parameter.name)) - set(split_name(claim.name.text))
    return any(_says(said, word) for word in words) or any(len(w) > 3 and w in said for w in own)


def _drops_letters(old: str, new: str) -> bool:
    """Tell `fname` from a new name that is not `filename` with letters left out."""
    letters = iter(old.lower())
    is_short = len(new) > 1 and old[0] == new[0] and all(letter in letters for letter in new)
    return is_short and bool(_only_in(new, old))


def speaks_of_old(claim: Claim, parameter: Parameter) -> bool:
    """Tell whether an entry bears out what only the old name says, and nothing of the new one."""
    old, new = claim.name.text, parameter.name
    if _drops_letters(old, new):
        return False
    words = _only_in(old, new, *_class_words(parameter))
    if len(new) < 4 or new in _GENERIC:
        words = [word for word in words if word not in _GENERIC]
    words = [w for w in words if not any(_mean_the_same(w, each) for each in split_name(new))]
    is_said = any(_says(_opening(claim), word) for word in words)
    return is_said and not speaks_of_new(claim, parameter)


def leads_with_old(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """Tell whether an entry comes to a word that only the old name has before any of the new."""
    if _drops_letters(claim.name.text, parameter.name):
        return False
    theirs = [*split_name(parameter.name), *split_name(parameter.type)]
    old = {w for w in _only_in(claim.name.text, *theirs) if not parameter.name.endswith(w)} - _VAGUE
    new = [word for word in theirs if word not in split_name(claim.name.text)]
    for word in (*split_name(written_type(subject, claim)), *_opening(claim)):
        if any(_mean_the_same(word, each) for each in new):
            return False
        if word in old:
            return True
    return False


def _mean_the_same(first: str, second: str) -> bool:
    """Beyond `same_word`, two words of size, or two with one stem (`removed`, `removal`)."""
    return same_word(first, second) or {first, second} <= _SIZES or first[:5] == second[:5] != ""


def swaps_thing_and_handle(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """Tell whether one side is a thing, and the other that thing's id or name."""
    old, new = (split_name(name)[-1:] for name in (claim.name.text, parameter.name))
    written, said = written_type(subject, claim), _opening(claim)
    if not _HANDLES.isdisjoint(new):
        is_told = not _HANDLES.isdisjoint((*said, *old, *split_name(written)))
        return not is_told and bool(
            _CLASS.search(written) or _QUOTED_CLASS.search(claim.description, 0, 40)
        )
    declared = set(split_name(parameter.type))
    is_plain = any(FAMILY_OF.get(word) in ("text", "number") for word in declared)
    is_thing = bool(declared) and not is_plain and _HANDLES.isdisjoint(declared)
    was_a_handle = "".join(old).endswith(tuple(_HANDLES))  # C runs words together, as in `gid`.
    return is_thing and was_a_handle and not _HANDLES.isdisjoint(said)


def tells_of_a_handle(claim: Claim, parameter: Parameter) -> bool:
    """Tell "the index of a node" from the node itself, and a body's id from its name."""
    said, own = _opening(claim)[:4], {*split_name(parameter.name), *split_name(parameter.type)}
    if split_name(parameter.name)[-1:] == ("id",) and "name" in said:
        is_number = any(FAMILY_OF.get(word) == "number" for word in own)
        return is_number and _NUMBERED.isdisjoint(split_name(claim.description))
    if _NUMBERED.isdisjoint(said) or not _NUMBERED.isdisjoint(own):
        return False
    if split_name(parameter.name)[-1:] == ("name",):
        return "name" not in split_name(claim.description)
    after = {second for first, second in pairwise(said) if first in _NUMBERED}
    return "of" in after and any(word in _opening(claim) for word in _class_words(parameter))


def describes_the_result(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """Tell a getter's `\\param` that says what is got, and was meant for a `\\return`."""
    verb, *got = split_name(subject.definition.name) or ("",)
    if verb != "get" or any(entry.kind == "return" for entry in subject.doc.entries):
        return False
    own = split_name(f"{parameter.name} {parameter.type}")
    if subject.definition.type in ("", "void") or not got:
        return False
    said = split_name(claim.name.text) + _opening(claim)
    return _says(said[:3], got[-1]) and not any(_says(said, word) for word in own)


def swaps_count_and_index(claim: Claim, parameter: Parameter) -> bool:
    """Tell the entry of "the number of rows" from a parameter that picks one of them."""
    new = split_name(parameter.name)
    is_count = any(
        first in _SIZES and then == "of" for first, then in pairwise(_opening(claim)[:3])
    )
    return is_count and not _HANDLES.isdisjoint(new[-1:]) and _SIZES.isdisjoint(new)


def is_negated(claim: Claim, parameter: Parameter) -> bool:
    """Tell whether one name denies the other, and the entry is not worded for the new one."""
    old, new = differing_words(split_name(claim.name.text), split_name(parameter.name))
    short, long = sorted((old, new), key=len)
    denial, said = long.removesuffix(short), _opening(claim)
    is_worded = new in said or (new == long and not _DENIALS.isdisjoint(said))
    return denial != long and denial in _DENIALS and len(short) > 2 and not is_worded


def is_given_up(claim: Claim, parameter: Parameter) -> bool:
    """Tell a parameter that is now called unused, while its entry still says what it did."""
    said = split_name(f"{claim.name.text} {claim.description}")
    return not _IDLE.isdisjoint(split_name(parameter.name)[:1]) and _IDLE.isdisjoint(said)


def calls_itself_an_alias(claim: Claim, parameter: Parameter) -> bool:
    found = _ALIAS.match(claim.description)
    return found is not None and found[1] == parameter.name


def spells_out(claim: Claim, name: str) -> bool:
    """Tell whether a description opens with a name's words, as "The file name" does."""
    said, own = split_name(claim.description[:80])[:6], [w for w in split_name(name) if len(w) > 1]
    return len(own) > 1 and any(
        all(map(same_word, own, said[start:])) for start in range(len(said) - len(own) + 1)
    )


def is_spelt_out(subject: Subject, claim: Claim, name: str) -> bool:
    is_related = likeness(claim.name.text, name) >= Likeness.RELATED
    return spells_out(claim, name) or (is_related and has_twin(subject, claim, name))


def agrees_in_number(subject: Subject, claim: Claim, name: str) -> bool:
    """Tell whether an entry speaks of one thing or of many as a name does."""
    _, word = differing_words(split_name(claim.name.text), split_name(name))
    said = split_name(claim.description[:80].partition(". ")[0])
    written = split_name(written_type(subject, claim))
    many = any(FAMILY_OF.get(each) == "many" for each in (*written, *said[:2]))
    many = many or any(len(each) > 3 and singular(each) != each for each in said[:4])
    return (many or word in said) if singular(word) != word else not many


def is_narrowed(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """Tell "Interpolation mode" from `padding_mode`: the name adds what the entry does not say."""
    old, new = split_name(claim.name.text), split_name(parameter.name)
    said = split_name(claim.description[:120])
    added = [word for word in new[: -len(old)] if len(word) > 2 and word not in FILLERS]
    if not (old and new and added and same_word(old[-1], new[-1])):
        return False
    if any(same_word(word, other) for word in added for other in said):
        return False
    if spells_out(claim, parameter.name) or has_twin(subject, claim, parameter.name):
        return False
    before = [first for first, second in pairwise(said) if same_word(second, old[0])]
    return parameter.default is not None or bool(set(before[:1]) - _NO_QUALIFIERS)


def keeps_the_meaning(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """A name that gains a word which nothing bears out, or loses one, may mean another thing."""
    old, new = split_name(claim.name.text), split_name(parameter.name)
    said = split_name(f"{written_type(subject, claim)} {claim.description}")
    known = split_name(f"{parameter.type} {subject.definition.qualified_name}")
    return not _is_another_word(old, new, said) and all(
        len(word) < 3
        or singular(word) in FILLERS
        or any(same_word(word, each) for each in others + known)
        for words, others in ((new, old + said), (old, new))
        for word in words
    )


def _is_another_word(old: tuple[str, ...], new: tuple[str, ...], said: tuple[str, ...]) -> bool:
    """`mode` is not short for `model`, nor `log` for `logger`, unless the entry bears it out."""
    short, long = sorted((singular(old[0]), singular(new[0])), key=len)
    is_grown = 0 < len(long) - len(short) < 3 or (long.endswith("er") and long != short)
    are_words = is_english(short) and is_english(long) and short not in FILLERS
    is_borne_out = singular(new[0]) in map(singular, said)
    return len(old) == len(new) == 1 and is_grown and are_words and not is_borne_out


def is_stored_as(subject: Subject, parameter: str, attribute: str) -> bool:
    signature = subject.signature
    code = signature.file.read(signature.owner.span)
    return f"self.{attribute} = {parameter}\n" in f"{code}\n"


def has_twin(subject: Subject, claim: Claim, name: str) -> bool:
    """Tell whether the same description stands under a name elsewhere in the file."""
    text, entry = subject.file.text, claim.entry
    if not entry or len(claim.description) < 12:
        return False
    line = subject.doc.read(entry.description).partition("\n")[0]
    at = -1
    while (at := text.find(line, at + 1)) >= 0:
        start = text.rfind("\n", 0, at)
        if not text[start + 1 : at].strip():  # The name is on the line above.
            start = text.rfind("\n", 0, start)
        head = Span(start + 1, at)
        if at != entry.description.start and any(occurrences(text, name, _HEAD_START, within=head)):
            return True
    return False
