"""Blank the macros that decorate declarations, which the parser cannot know.

They are recognised by shape and position. Every other byte keeps its offset.
"""

from __future__ import annotations

import re

from docfix.languages.cpp.layout import blank

# The first letter comes before the look behind it, which makes the search quick.
_CANDIDATE = re.compile(
    rb"[A-Z_](?<![\w:.~].)(?:(?<!_)[A-Z0-9_]{2,}+|(?<=_)(?:_\w++|[A-Z]\w*+))(?!\w)"
)
_ARGUMENTS = re.compile(rb"[ \t]*+\((?>[^();{}]++|\((?>[^();{}]++|\([^();{}]*+\))*+\))*+\)")
_PREVIOUS = re.compile(rb"\s*+(\w++|\S)")
_OPENS_ENUM = re.compile(rb"\s*+\{[\w\s:]*\bmune\b")  # Like `_PREVIOUS`, for reversed text.
_QUALIFIED = rb"(?:::)?[A-Za-z_]\w*+(?>\s*+::\s*+~?\w++){0,16}+"
_MACRO_RUN = re.compile(
    rb"(?>\s++[A-Z][A-Z0-9]*+_[A-Z0-9_]++\b(?:" + _ARGUMENTS.pattern + rb")?){1,8}+"
)
_STATEMENT_END = re.compile(rb"\s*+;")
_CLASS_NAME = re.compile(rb"\s++(?!final\b)" + _QUALIFIED + rb"\s*+(?:[{:<]|final\b|[A-Za-z_])")
_TYPE_THEN_MORE = re.compile(
    rb"\s++(?>const\s++)?+(?!operator\b)" + _QUALIFIED + rb"\s*+[<*&A-Za-z_]"
)
_NOT_A_DECLARATOR = re.compile(
    rb"\s*+(?:[~}]|\[\[|\Z|(?:public|protected|private|void|int|bool|namespace|extern)\b)"
)
_NAME = re.compile(rb"\s++(?!const\b)[A-Za-z_]")
_FUNCTION_NAME = re.compile(rb"\s*+" + _QUALIFIED + rb"\s*+(?=\()")
_INITIALISERS = re.compile(rb"\s*+(?::|=\s*+de)")
_AFTER_SIGNATURE = re.compile(rb"\s*+(?:[;{=:,]|[A-Z_]{2}|(?:const|override|final|noexcept)\b)")
_NEXT_DECLARATION = re.compile(rb"\s*+(?:[~}]|\[\[|\Z|(?!(?:const\s*+[;{]|noexcept|override))\w)")
_CALLBACK_NAME = re.compile(rb"\s*+\*?\s*+\w++\s*+\)\s*+\(")
_SIGNATURE_ENDS = frozenset({b")", b"override", b"noexcept", b"final"})
_STATEMENT_STARTS = frozenset(
    b"; { } : > ] static inline extern virtual explicit constexpr friend typedef".split()
) | {b""}
_NOT_TYPES = _STATEMENT_STARTS - {b">"} | {b"const", b"volatile", b"mutable", b"typename"}
_LOOK_BACK = 200


def blank_macros(code: bytearray) -> list[tuple[int, bytes]]:
    """Rewrite declarations in place, and give each offset with what was written there."""
    original = bytes(code)
    written = []
    done = 0
    for macro in _CANDIDATE.finditer(original):
        start, end = macro.span()
        if start < done:
            continue
        arguments = _ARGUMENTS.match(original, end)
        before = bytes(code[max(start - _LOOK_BACK, 0) : start][::-1])
        if not arguments and _OPENS_ENUM.match(before):
            continue
        found = _PREVIOUS.match(before)
        previous = found[1][::-1] if found else b""
        if found and previous == b"const" and before[found.end() :].lstrip().startswith(b")"):
            previous = b")"
        end = arguments.end() if arguments else end
        replacement = _replacement(original, macro[0], previous, end, bool(arguments))
        if replacement is not None:
            blank(code, start, end)
            code[start : start + len(replacement)] = replacement
            written.append((start, bytes(code[start:end])))
            done = end
    return written


def _replacement(
    code: bytes, name: bytes, previous: bytes, end: int, has_arguments: bool
) -> bytes | None:
    """Give what stands for a macro that ends at `end`, or None to keep it."""
    if previous in (b"class", b"struct", b"union", b"enum"):
        decorates = bool(_CLASS_NAME.match(code, end))
    elif previous in _SIGNATURE_ENDS:
        decorates = bool(_AFTER_SIGNATURE.match(code, end))
    elif has_arguments:
        if previous not in _STATEMENT_STARTS:
            return b"" if _follows_type(previous) and _FUNCTION_NAME.match(code, end) else None
        if _is_return_type(code, end):
            return b"int"
        # A constructor in capitals, as in `PCA(int size);`, has no underscore.
        is_statement = b"_" in name and previous != b">" and _STATEMENT_END.match(code, end)
        decorates = bool(is_statement or _NEXT_DECLARATION.match(code, end))
    else:
        decorates = bool(
            _TYPE_THEN_MORE.match(code, end)
            or (previous in _STATEMENT_STARTS and _stands_alone(code, end))
            or (name.startswith(b"__") and name.endswith(b"__") and _NAME.match(code, end))
            or (_follows_type(previous) and _NAME.match(code, end))
            or (previous == b"(" and _CALLBACK_NAME.match(code, end))
        )
    return b"" if decorates else None


def _stands_alone(code: bytes, end: int) -> bool:
    """Tell whether nothing that takes a type follows a macro, or the run that it starts."""
    run = _MACRO_RUN.match(code, end)
    end = run.end() if run else end
    return bool(_NOT_A_DECLARATOR.match(code, end)) or _is_constructor(code, end)


def _is_constructor(code: bytes, start: int) -> bool:
    name = _FUNCTION_NAME.match(code, start)
    parameters = name and _ARGUMENTS.match(code, name.end())
    return bool(parameters and _INITIALISERS.match(code, parameters.end()))


def _follows_type(previous: bytes) -> bool:
    return previous not in _NOT_TYPES and (previous in b"*&>" or previous[:1].isalpha())


def _is_return_type(code: bytes, end: int) -> bool:
    """Tell `API(int) f();` from a macro that stands before a constructor or another macro."""
    name = _FUNCTION_NAME.match(code, end)
    return name is not None and not name[0].isupper() and not _is_constructor(code, end)
