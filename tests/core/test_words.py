import itertools
import random

import pytest
from spellchecker import SpellChecker

from docfix.words import english
from docfix.words.english import is_english
from docfix.words.inflection import singular
from docfix.words.lexicon import Lexicon
from docfix.words.slips import FAR, edit_distance, folded, near_names, slips
from docfix.words.splitting import split_name


def test_english_words_are_known_in_any_case():
    assert [is_english(word) for word in ("Length", "lenght", "")] == [True, False, False]


def test_the_word_list_is_that_of_the_spell_checker():
    assert english._word_list() == SpellChecker(language="en").word_frequency.dictionary


@pytest.mark.parametrize(
    ("word", "one"),
    [("status", "status"), ("statuses", "status"), ("radius", "radius"), ("indices", "index"), ("axes", "axis"), ("boxes", "box"), ("ids", "id"), ("caches", "cache"), ("entries", "entry"), ("pos", "pos"), ("class", "class")],
)  # fmt: skip
def test_singular(word, one):
    assert singular(word) == one


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [("max_len", "MaxLen", 0), ("lenght", "length", 1), ("treshhold", "threshold", 2), ("conv2d", "conv3d", FAR), ("get", "set", FAR)],
)  # fmt: skip
def test_slips(first, second, count):
    assert slips(first, second) == slips(second, first) == count


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ("a", "a", 0),
        ("lenght", "length", 1),
        ("size", "sizes", 1),
        ("ab", "cd", 2),
        ("abc", "xyz", 3),
    ],
)
def test_edit_distance(first, second, distance):
    assert edit_distance(first, second) == edit_distance(second, first) == distance


def test_names_split_alike_in_every_style():
    assert (
        split_name("ReadHTTPBody2")
        == split_name("read_http_body_2")
        == ("read", "http", "body", "2")
    )


def _spellings(letters, lengths):
    return ["".join(each) for n in lengths for each in itertools.product(letters, repeat=n)]


@pytest.mark.parametrize("wrong", ["ab", "a_b", "abab", "aAb_b", "_abba", "abbaab"])
def test_near_names_are_all_that_are_one_slip_away(wrong):
    names = _spellings("abA_", range(1, 7))
    most = int(len(folded(wrong)) >= 4)
    others = [name for name in names if name != wrong and abs(len(name) - len(wrong)) <= 3]
    expected = sorted(name for name in others if slips(wrong, name) <= most)
    assert expected
    assert near_names(wrong, names) == expected


@pytest.mark.parametrize("wrong", ["abcab", "ab_cab", "Abccba", "cabbaca"])
def test_a_lexicon_finds_what_a_comparison_with_each_name_does(wrong):
    names = _spellings("abc", range(4, 9)) + _spellings("Aabc_", [5])
    assert Lexicon(names).near(wrong) == near_names(wrong, names) != []


def test_a_lexicon_with_few_names_finds_every_slip():
    chance = random.Random(1)
    names = chance.sample(_spellings("abcd", range(5, 8)), 1500)
    lexicon, slipped = Lexicon(names), chance.sample(_spellings("abcd", [6]), 200)
    assert [lexicon.near(each) for each in slipped] == [near_names(each, names) for each in slipped]
