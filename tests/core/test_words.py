import pytest
from spellchecker import SpellChecker

from docfix.words import edit_distance, is_english, split_name


def test_the_word_list_is_searched_as_its_own_library_would():
    known = SpellChecker().word_frequency.dictionary
    words = [*list(known)[::97], *list(known)[-2:], "", "\uffff"]
    for word in [*words, *(word[::-1] for word in words), *(word + "s" for word in words)]:
        assert is_english(word) == (word in known), word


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
