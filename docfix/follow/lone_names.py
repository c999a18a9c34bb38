"""Whether a name that no path, import or link pins down is surely that of the renamed thing.

That nothing else in the project has it proves little: every library has a `close`, and a setting
is often named after its attribute. So something in the doc must tie such a name to the thing.
"""

from __future__ import annotations

import builtins
import re
from collections.abc import Collection

from docfix.analysis.change.comparison import Fate
from docfix.analysis.change.things import Thing, is_enumerator
from docfix.core.model import Doubt, Language
from docfix.follow.change import Change
from docfix.follow.meanings import Meanings, is_distinctive, share_a_word
from docfix.follow.other_libraries import library_of_section, other_library
from docfix.follow.references import Reference
from docfix.markup.context import names_another_kind, names_in_prose, stated_owner

_SAYS_ATTRIBUTE = re.compile(r"`*+\s(?:attribute|property|member)\b")
_SAYS_SETTING = re.compile(r"(?i)\b(?:settings?|options?|keys?|config\w*+|environment)\b")


def may_mean_another(
    change: Change, meanings: Meanings, reference: Reference, pinned: Collection[str]
) -> bool:
    """`pinned` are the names that other references of the doc surely give to what was renamed."""
    name, text = reference.text, reference.file.text
    fates = change.fates_by_name.get(name, ())
    things = [fate.old for fate in fates]
    if not things or not reference.is_lone:
        return False
    owner = stated_owner(text, reference.span)
    if owner is not None and not any(_is_part_of_its_path(owner, each) for each in things):
        return True
    may_be_field = any(t.kind == "variable" and t.level and t.key[-2] in text for t in things)
    is_prose = reference.form in ("quoted", "bare") and not reference.is_called
    if is_prose and names_another_kind(reference.doc.text, name, may_be_field):
        return True
    return not any(_is_tied(meanings, reference, each, owner, name in pinned) for each in fates)


def beside_another_library(
    change: Change, meanings: Meanings, reference: Reference
) -> Doubt | None:
    """Even a name of several words may be another's, unless the words say whose it is."""
    fates = change.fates_by_name.get(reference.text, ())
    if not fates or not reference.is_lone or stated_owner(reference.file.text, reference.span):
        return None
    things = [thing for fate in fates for thing in (fate.old, fate.new) if thing]
    for where, find in (("sentence", other_library), ("title above", library_of_section)):
        if library := find(meanings, reference, _own_words(*things)):
            note = f"the {where} names {library}, which may have a `{reference.text}` of its own"
            return Doubt(reference.file.path, reference.span, note, "other-library")
    return None


def may_be_a_key(thing: Thing) -> bool:
    """A constant is as a rule the setting itself, and an attribute only holds its value."""
    is_variable = thing.kind == "variable" and not is_enumerator(thing.file, thing.definition)
    return thing.is_property or (is_variable and (thing.level > 0 or not thing.name.isupper()))


def _is_tied(
    meanings: Meanings, reference: Reference, fate: Fate, owner: str | None, is_pinned: bool
) -> bool:
    thing, now = fate.old, fate.new or fate.old
    name, is_key = thing.name, may_be_a_key(thing)
    if is_distinctive(name) and (
        not is_key or _SAYS_ATTRIBUTE.match(reference.file.text, reference.span.end)
    ):
        return True
    if is_key and _SAYS_SETTING.search(reference.paragraph):
        return False
    if owner is not None:
        # A setting is the project's too, so only its class tells an attribute from it.
        return not is_key or (thing.level > 0 and share_a_word(owner, thing.key[-2]))
    is_class = thing.kind not in ("function", "variable", "macro")
    is_its_topic = is_class and (is_pinned or name.lower() == thing.key[0].partition("/")[0])
    is_near = is_its_topic or _is_at_home(reference, thing) or _is_at_home(reference, now)
    if reference.form in ("example", "type", "title"):
        # No sentence is around these. C++ examples import nothing, so a class needs no more.
        return is_near or (is_class and not thing.key[0])
    return (
        is_near
        and not _may_be_the_languages(thing)
        and not _names_a_stranger(reference, thing, now)
        and meanings.is_unused(name)
    )


def _is_part_of_its_path(owner: str, thing: Thing) -> bool:
    return share_a_word(owner, thing.file.path, *thing.key[1:-1])


def _is_at_home(reference: Reference, thing: Thing) -> bool:
    """Tell the docs of a member's class, or those of a module that has the thing."""
    file, own = reference.file, reference.documented
    if thing.level:
        around = (*own.scope, own.name) if own else reference.owner.split(".")
        return thing.key[-2] in around
    return file.path == thing.file.path or any(i.bound == thing.name for i in file.outline.imports)


def _may_be_the_languages(thing: Thing) -> bool:
    """The C library cannot be seen, and its names are single words in lower case."""
    if thing.file.language is Language.PYTHON:
        return hasattr(builtins, thing.name)
    return thing.kind == "function" and thing.name.islower()


def _names_a_stranger(reference: Reference, *things: Thing) -> bool:
    """Tell whether the paragraph has a name that the thing's own file does not define."""
    return not _own_words(*things).issuperset(names_in_prose(reference.paragraph))


def _own_words(*things: Thing) -> set[str]:
    definitions = [each for thing in things for each in thing.file.outline.definitions]
    known = {word for thing in things for word in re.findall(r"\w+", thing.file.path)}
    known |= {word for thing in things for word in thing.key[1:]}
    known |= {"None", "True", "False"}
    known |= {each.name for each in definitions}
    known |= {parameter.name for each in definitions for parameter in each.parameters or ()}
    return known
