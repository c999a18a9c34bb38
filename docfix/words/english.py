"""Whether a word is English."""

from collections.abc import Container
from functools import cache

import msgspec


def is_english(word: str) -> bool:
    """Look a word up in an English word list. The first call loads it."""
    return word.lower() in _word_list()


@cache
def _word_list() -> Container[str]:
    """Only the package's data is used: its checker takes four times as long to set up."""
    import gzip
    import pkgutil

    packed = pkgutil.get_data("spellchecker", "resources/en.json.gz") or b""
    return msgspec.json.decode(gzip.decompress(packed), type=dict[str, int])
