"""Types as docs and annotations write them, reduced to the kinds of value that they allow."""

import re
from collections.abc import Iterator

Kinds = frozenset[str]

_WORDS = {
    "bool": "bool boolean",
    "int": "int integer",
    "float": "float double",
    "str": "str string",
    "many": "list tuple set frozenset",
    "mapping": "dict dictionary mapping",
    "callable": "callable function",
    "none": "none nonetype",
}
_KIND_OF = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_MARKUP = re.compile(r":[\w:]++(?=`)|[`~\\]|\b(?:typing|t|collections\.abc)\.")
_UNION = re.compile(r"(?:Optional|Union)\[(.*)\]|\(\n(.*)\)", re.DOTALL)
_HEAD = re.compile(r"(?:an? )?(\w++)(?:\s*+[\[(].*[\])]| of .*)?", re.DOTALL)
_TOKEN = re.compile(r"[\[({]|[\])}]|\s++or\s++|[|,]")
_NUMBER = re.compile(r"-?\d[\d_]*+(\.\d*+)?([eE][-+]?\d++)?")


def alternatives(written: str) -> Iterator[str]:
    """Split a union, however it is written."""
    depth, start, parts = 0, 0, []
    for token in _TOKEN.finditer(written):
        depth += (token[0] in "[({") - (token[0] in "])}")
        if not depth and token[0] not in "])}":
            parts.append(written[start : token.start()])
            start = token.end()
    for part in filter(None, map(str.strip, [*parts, written[start:]])):
        union = _UNION.fullmatch(part)
        yield from alternatives(union[1] or union[2] or "") if union else [part]


def kinds_of(written: str) -> Kinds:
    """Give nothing if any part is a type that may stand for others, as a class or an alias may."""
    plain = _MARKUP.sub("", written).strip("'\"")
    parts = list(alternatives(plain))
    if "," in plain and len(set(parts)) == 1 < len(parts):
        return frozenset({"many"})  # `int, int` is a pair.
    kinds = set(map(_kind, parts))
    return frozenset() if "" in kinds else frozenset(kinds - {"none"})


def _kind(part: str) -> str:
    if part[0] in "[(" and re.search(r"""['"\d]""", part):
        return ""  # A list of the values that are allowed.
    if (part[0] in "[(" and part[-1] in "])" and "," in part) or re.fullmatch(r"\[\w+\]", part):
        return "many"
    head = _HEAD.fullmatch(part)
    return _KIND_OF.get(head[1].lower(), "") if head else ""


def kind_of_literal(source: str) -> str:
    if number := _NUMBER.fullmatch(source):
        return "float" if number[1] or number[2] else "int"
    if source in ("True", "False"):
        return "bool"
    return (
        {"'": "str", '"': "str", "[": "many", "(": "many"}.get(source[:1], "")
        if _is_one(source)
        else ""
    )


def _is_one(source: str) -> bool:
    """Tell a string or a display from an expression that starts with one."""
    return bool(re.fullmatch(r"""(['"])[^'"]*+\1|\[[^\[\]]*+\]|\((?:[^()]*,[^()]*+)?\)""", source))


def allows(kinds: Kinds, kind: str) -> bool:
    """An integer will do for a float, as it does for a type checker."""
    return kind in kinds or (kind == "int" and "float" in kinds)
