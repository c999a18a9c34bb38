"""A listed opposite of the name's own word, in a text that has no copy in the file."""

from __future__ import annotations

from collections.abc import Iterator

from .contrast import Contrast, listed_contrasts
from .docs import Docs
from .mentions import is_in_identifier, says_any, words_of
from .passages import Passage
from .proof import contradicts, is_comparison
from .rewording import reword
from .suspects import Suspect, wrong_word


def find_strays(docs: Docs) -> Iterator[Suspect]:
    owner, of_owner = None, listed_contrasts("")
    for passage in docs.passages:
        if passage.owner is not owner:
            owner, of_owner = passage.owner, listed_contrasts(passage.owner.name)
        parameter = passage.parameter
        contrasts = of_owner + listed_contrasts(parameter) if parameter else of_owner
        if not contrasts or passage.slot == "details":
            continue
        lowered = passage.text.lower()
        for contrast in contrasts:
            if (
                contrast.theirs[0] in lowered
                and _may_say(lowered, contrast)
                and (suspect := _judge(docs, passage, contrast))
            ):
                yield suspect
                break


def _may_say(lowered: str, contrast: Contrast) -> bool:
    """A quick test of a text that holds the letters of the opposite."""
    ours, theirs = contrast.ours[0], contrast.theirs[0]
    if len(theirs) == 1:
        return f" {theirs} " in f" {lowered.replace('-', ' ')} "
    return ours not in lowered or ours in theirs


def _judge(docs: Docs, passage: Passage, contrast: Contrast) -> Suspect | None:
    sentence = passage.sentences()[0]
    if not contradicts(docs, sentence, contrast):
        return None
    if is_comparison(sentence, contrast) or not _is_in_its_place(sentence, contrast):
        return None
    edits = reword(contrast, sentence.text, docs.code(passage.owner))
    return wrong_word(sentence, contrast, edits, []) if edits else None


def _is_in_its_place(sentence: Passage, contrast: Contrast) -> bool:
    """With no copy to go by, the word must stand just where the name has its own."""
    text, at = sentence.text, contrast.theirs_in(sentence.text)[0]
    # `max_rounds` may take "the minimal rounds", but `blur3d` has no cause to speak of `blur2d`.
    if sentence.parameter not in ("", contrast.own) and not text[at.start].isdigit():
        return False
    if contrast.is_quality or contrast.own == sentence.parameter:
        is_code = is_in_identifier(text, at) and not text[at.start].isdigit()
        return not is_code and contrast.is_in_name_order(text, at)
    if sentence.slot != "summary" or sentence.owner.kind != "function" or at.start or contrast.at:
        return False
    rest = words_of(contrast.own)[1:]
    said = words_of(text)
    return bool(rest) and all(says_any(said, [word]) for word in rest) and " to " not in text
