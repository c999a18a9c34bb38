"""Values as code and prose write them, compared by what they are worth."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

Kind = Literal["number", "bool", "string", "none", "name"]

_WORDS: dict[str, tuple[Kind, float]] = {
    "true": ("bool", 1),
    "false": ("bool", 0),
    "none": ("none", 0),
    "null": ("none", 0),
    "nullptr": ("none", 0),
}
# Strings that stand for "not given", so that a library can warn before it changes a default.
_MARKERS = frozenset({"auto", "default", "deprecated", "warn", "unset", "missing", "legacy"})
_NUMERALS = {"zero": "0", "one": "1", "two": "2", "three": "3", "ten": "10"}
_OPERATORS: dict[type[ast.AST], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: math.pow,
    ast.LShift: lambda left, right: left * math.pow(2, right),
}
_NAME = re.compile(r"[^\W\d]\w*(?:(?:\.|::)[^\W\d]\w*)*")
_STRING = re.compile(r"""u?(['"])([^'"\\\n]*)\1""")
_C_SUFFIX = re.compile(r"(?<=[\d.])(?:[uUlL]+|[fF])\b")
_ARITHMETIC = re.compile(r"[-+*<(). \w]{1,60}")
_TOLERANCE = 1e-6


class Value(NamedTuple):
    """`text` is a string's contents, a name, or a number's source without its C suffix."""

    kind: Kind
    text: str
    number: float = 0


@lru_cache(maxsize=1024)
def read_value(written: str) -> Value | None:
    """Read a literal, simple arithmetic on numbers, or a name."""
    if word := _WORDS.get(written.lower()):
        return Value(word[0], written, word[1])
    if string := _STRING.fullmatch(written):
        return Value("string", string[2])
    if _NAME.fullmatch(written):
        return Value("name", written)
    text = written if "x" in written.lower() else _C_SUFFIX.sub("", written)
    bare = re.sub(r"(?<=\d)[,'](?=\d{3}\b)", "", text)
    if not _ARITHMETIC.fullmatch(bare):
        return None
    try:
        return Value("number", text, _evaluate(ast.parse(bare.strip(), mode="eval").body))
    except (SyntaxError, ValueError, OverflowError):
        return None


def read_stated(written: str, real: Value) -> Value | None:
    """Read a value from prose, which spells numbers out and puts them and flags in quotes."""
    if real.kind in ("number", "bool"):
        bare = written.strip("'\"")
        return read_value(_NUMERALS.get(bare.lower(), bare))
    return read_value(written)


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand)
        case ast.UnaryOp(op=ast.UAdd()):
            return _evaluate(node.operand)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_evaluate(node.left), _evaluate(node.right))
    raise ValueError("not a number")


def differ(stated: Value, real: Value) -> bool:
    """Tell whether two values certainly differ. A real `None` stands for any computed default."""
    kinds = {stated.kind, real.kind}
    if kinds <= {"number", "bool"}:
        close = math.isclose(stated.number, real.number, rel_tol=_TOLERANCE)
        lacks_its_prefix = real.text.lower() in (f"0o{stated.text}", f"0x{stated.text}")
        return not (close or lacks_its_prefix or _is_rounded(stated, real))
    if kinds == {"string"}:
        if real.text.lower() in _MARKERS or len(real.text) == 1 < len(stated.text):
            return False  # A single letter is as a rule short for something.
        first, second = (re.sub(r"[\W_]", "", each.text.lower()) for each in (stated, real))
        # Libraries take "low" for "lowpass", and an empty string for a computed default.
        return (
            not (first.startswith(second) or second.startswith(first)) and "\\" not in stated.text
        )
    if stated.kind == "none" and real.kind != "name":
        # "None" is also English for an empty string, a false flag or a negative marker.
        return real.kind == "number" and real.number >= 0
    return False


def _is_rounded(stated: Value, real: Value) -> bool:
    """Tell whether the docs give a long fraction to fewer digits, as 1.49e-8 for 1.49012e-8."""
    shown, exact = _digits(stated.text), _digits(real.text)
    if stated.kind != "number" or exact < 4 or shown >= exact or real.number.is_integer():
        return False
    return math.isclose(float(f"{real.number:.{max(shown, 1)}g}"), stated.number)


def _digits(number: str) -> int:
    return len(re.sub(r"\D", "", number.lower().partition("e")[0]).lstrip("0"))


def respell(real: Value, written: str) -> str:
    """Write the real value in the manner of the stated one: its quotes, case and exponent."""
    quote = written[0] if written[0] in "'\"" else ""
    if real.kind == "bool" and written.strip(quote).lower() in _WORDS:
        word = written.strip(quote)
        cased = str.upper if word.isupper() else str.lower if word.islower() else str.capitalize
        return f"{quote}{cased(real.text)}{quote}"
    if real.kind != "number":
        return f"{quote}{real.text}{quote}"
    text = re.sub(r"\.$", ".0", real.text)  # Else it would run into the full stop after it.
    if re.search(r"[eE][-+]0\d", written):
        text = re.sub(r"([eE][-+])(\d)$", r"\g<1>0\2", text)
    if written.startswith("0.") and text.startswith("."):
        text = f"0{text}"
    if "," in written and text.replace("_", "").isdigit():
        text = f"{int(text):,}"
    return f"{quote}{text}{quote}"
