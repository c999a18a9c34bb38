"""The words that are known to contrast, and those known to mean the same."""

from __future__ import annotations

from functools import cache

from msgspec import Struct

from docfix.api.words import slips

# One group a line. `|` parts its members, and the forms of each member stand in the same order.
# These qualify a thing, so a text about the one seldom has cause to name only the other.
_QUALITIES = """
min minimum minimal minima minimize minimise | max maximum maximal maxima maximize maximise
argmin | argmax
smallest smaller | largest larger
lowest lower low | highest higher high
lower | upper
shortest | longest
earliest oldest | latest newest
left leftmost | right rightmost
top | bottom
horizontal horizontally | vertical vertically
ascending | descending
increasing | decreasing
even | odd
positive | negative
signed | unsigned
inner | outer
cpu | gpu
x | y | z
1d | 2d | 3d | 4d
width | height
red | green | blue
sin sine | cos cosine
preorder | postorder
predecessor | successor
prefix | suffix
numerator | denominator
latitude | longitude
lowercase | uppercase
"""
# These often speak of each other with good cause, so they count only beside a sibling's text.
_COUNTERPARTS = """
input in incoming | output out outgoing
source src | target tgt
source src | destination dst
first | last
start | end
begin | end
start | stop
next | previous
before | after
forward | backward
front | back
head | tail
row | column
node | edge
key | value
parent | child
local | global
local | remote
client | server
request | response
public | private
internal | external
static | dynamic
dense | sparse
real | imaginary
host | device
floor | ceil
push | pop
enqueue | dequeue
add | remove
attach | detach
acquire | release
open | close
show | hide
enable | disable
enter | exit
increment | decrement
increase | decrease
encode encoder | decode decoder
encrypt encryption | decrypt decryption
compress compression | decompress decompression
serialize serialization | deserialize deserialization
lock | unlock
pack | unpack
register | unregister
subscribe | unsubscribe
connect | disconnect
import | export
upload | download
send sender | receive receiver
read reader readable | write writer writable
load | save
load | store
get getter | set setter
from | to
"""
# Words that are also plain English. They count only where the name's next word follows them.
DIRECTIONS = frozenset({"from", "to", "in", "out"})
# These are the verb of a summary, or else plain English.
ACCESSORS = frozenset({"get", "set"})
# A name with one of these is the general case of its siblings, not their opposite.
GENERAL = frozenset("abstract base common cpu default generic gpu impl simple".split())  # noqa: SIM905
# These verbs take `to` where their counterparts take `from`.
_MOVES = """
add remove push pop attach detach enqueue dequeue import export upload download send receive
read write load save store connect disconnect subscribe unsubscribe encode decode pack unpack
serialize deserialize show hide
"""
MOVES = frozenset(_MOVES.split())
_SYNONYMS = """
get return fetch obtain retrieve query find lookup read compute calculate calc eval evaluate
create make build construct new init initialize generate gen setup prepare allocate alloc
remove delete del erase drop discard clear reset destroy free release pop
add append insert push put emplace register replace
set assign update store put
check is has test validate verify ensure assert
run execute exec call invoke apply perform do process
size length len count num number n
print show display dump draw plot render
stop close shutdown terminate kill cancel end finish quit exit
start begin launch open
copy clone duplicate
mean average avg
min minimum smallest lowest
max maximum largest highest biggest greatest
left lhs
right rhs
mod modulo remainder rem
error err exception failure
"""
_PREPOSITIONS = """
of to from in on at by for with as into per about around along across over under above below
between against within via using given if when
"""
_PARTICLES = """
a an the out off and or not no is are be it its this that all any each one has have can do does up
then than self
"""
ARTICLES = frozenset({"a", "an", "the"})
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
GRAMMAR = PREPOSITIONS.union(_PARTICLES.split())


class Opposite(Struct, frozen=True, gc=False):
    """The forms of a word, and in the same order those of a word that contrasts with it."""

    own: tuple[str, ...]
    other: tuple[str, ...]
    is_quality: bool


@cache
def opposites() -> dict[str, list[Opposite]]:
    """Map each form of a listed word to its opposites."""
    table: dict[str, list[Opposite]] = {}
    for groups in (_QUALITIES, _COUNTERPARTS):
        for line in groups.strip().split("\n"):
            members = [tuple(member.split()) for member in line.split("|")]
            for own in members:
                found = [Opposite(own, m, groups is _QUALITIES) for m in members if m != own]
                for form in own:
                    table.setdefault(form, []).extend(found)
    return table


@cache
def synonyms() -> dict[str, set[str]]:
    table: dict[str, set[str]] = {}
    for group in map(str.split, _SYNONYMS.strip().split("\n")):
        for word in group:
            table.setdefault(word, set()).update(group)
    return table


def _is_listed_within(word: str, other: str) -> bool:
    """`maximum` is listed with `max`, which `amax` holds."""
    forms = (opposite.own[0] for opposite in opposites().get(word, ()))
    return any(len(form) > 2 and form in other for form in forms)


def may_mean_the_same(first: str, second: str) -> bool:
    """Tell synonyms, and pairs in which one may be short for the other (`amax`, `max`)."""
    short, long = sorted((first, second), key=len)
    letters = iter(long)
    return (
        short in long
        or _is_listed_within(first, second)
        or _is_listed_within(second, first)
        or (short[0] == long[0] and all(letter in letters for letter in short))
        or (len(short) > 4 and short[:5] == long[:5] and not short[-2:-1].isdigit())
        or (len(short) > 5 and slips(first, second) == 1)
        or second in synonyms().get(first, ())
    )


def is_quality(word: str) -> bool:
    return any(opposite.is_quality for opposite in opposites().get(word, ()))
