"""The code that reaches attributes by names that are computed, or that reads names at run time."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tree_sitter import Node

from docfix.analysis.python.evaluator import parse_expression
from docfix.analysis.python.module_code import ModuleCode, Scope
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.python.scopes import scopes_around
from docfix.analysis.python.uses import Use
from docfix.core.model import Language, Span
from docfix.core.text import whole_words
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.python.contents import contents
from docfix.rewrite.python.inference import Inference
from docfix.rewrite.python.scripts import code_naming, scripts

ANY = ".*"
_BY_NAME = ("getattr", "setattr", "hasattr", "delattr")
_GETTERS = ("attrgetter", "methodcaller")
_OF_ALL = ("dir", "getmembers", "getmembers_static")
_OF_DATA = (
    "vars", "asdict", "fields", "get_type_hints", "_asdict", "_fields",
    "__dict__", "__annotations__", "__dataclass_fields__", "__members__",
)  # fmt: skip
_CONVERTERS = ("vars", "asdict")
_OF_MODULE = ("globals", "eval", "exec")
_WORDS = (*_BY_NAME, *_GETTERS, *_OF_ALL, *_OF_DATA, *_OF_MODULE, "__getattribute__")
_SPELT = re.compile(rf"\b(?:{'|'.join(_WORDS)})\b")
_FORWARDER = re.compile("__(?:get|set|del)attr(?:ibute)?__")
_READS_INPUT = re.compile(r"\b(?:argv|stdin|environ|parse_args)\b|(?<![.\w])(?:input|open)\(")
_MAX_STEPS = 4
_PLACEHOLDER = re.compile(r"%[sr]|\{[^{}]*\}")


@dataclass(frozen=True)
class Lookup:
    """`receiver` is empty for the module itself. `names` is a pattern of what may be asked for."""

    use: Use
    receiver: str
    names: str = ANY

    @property
    def sees_only_data(self) -> bool:
        """Whether it misses the methods of an instance."""
        return self.use.name in _OF_DATA


def lookups(project: Project) -> list[Lookup]:
    """Get them with `project.shared(lookups)`."""
    values = project.shared(Inference)
    paths = project.search(re.compile(_SPELT.pattern.encode()), project.sources(Language.PYTHON))
    return [
        lookup
        for file in (*filter(None, map(project.file, paths)), *project.shared(scripts).values())
        for word in sorted(set(_SPELT.findall(file.text)))
        for use in values.code(file).uses(word)
        if (lookup := _lookup(values, use)) and lookup.names
    ]


def _lookup(values: Inference, use: Use) -> Lookup | None:
    arguments = use.call.arguments if use.call else ()
    if use.name.startswith("_"):
        names = computed_names(arguments[-1], use.scope) if arguments else _key(use, 1)
        return Lookup(use, use.owner, names) if use.kind == "attribute" else None
    if not use.call and use.name in _CONVERTERS and use.kind in ("name", "attribute"):
        is_handed_on = any(v.external.endswith(f".{use.name}") for v in values.of_use(use))
        return Lookup(use, "...()") if is_handed_on else None
    if not use.call or any(value.symbol for value in values.of_use(use)) or _is_method(values, use):
        return None
    if use.name in _BY_NAME and len(arguments) > 1:
        return Lookup(use, arguments[0], computed_names(arguments[1], use.scope))
    if use.name in _GETTERS and arguments:
        return Lookup(use, "...()", computed_names(arguments[0], use.scope))
    if use.name in ("eval", "exec"):
        return (
            Lookup(use, "", computed_names(arguments[0], use.scope))
            if len(arguments) == 1
            else None
        )
    at_top = len(scopes_around(use.scope.node)) == 1
    if arguments or use.name == "globals" or at_top:
        return Lookup(use, "".join(arguments[:1]), _key(use, 2 if use.kind == "attribute" else 1))
    return None


def _is_method(values: Inference, use: Use) -> bool:
    return use.kind == "attribute" and not any(value.external for value in values.of_use(use))


def _key(use: Use, steps: int) -> str:
    """Read the subscript, if any, of the mapping that a use gives."""
    node = use.scope.node
    for _ in range(steps):
        node = node.parent or node
    if node.parent and node.parent.type == "subscript" and node.parent.named_child(0) == node:
        return computed_names(use.scope.code.source(node.parent.named_child(1)), use.scope)
    return ANY


def computed_names(expression: str, scope: Scope) -> str:
    """Give a pattern for a computed string. It is empty if the names are spelt somewhere."""
    node = parse_expression(expression)
    function = scope.code.definition_of(scopes_around(scope.node)[0])
    if function and isinstance(node, ast.Name):
        listing = (each for each in function.decorators if "parametrize(" in each)
        if _FORWARDER.fullmatch(function.name) or any(node.id in each for each in listing):
            return ""
    for _ in range(_MAX_STEPS):
        match node:
            case ast.Call(ast.Attribute(node, "lower")):
                continue
            case ast.Name(name) if len(found := scope.bindings(name)) == 1:
                if found[0].kind in ("value", "element"):
                    node = parse_expression(found[0].text)
    parts = node.elts if isinstance(node, ast.Tuple | ast.List) and node.elts else [node]
    return "" if all(isinstance(part, ast.Constant) for part in parts) else _pattern(node)


def _pattern(node: ast.expr | None) -> str:
    match node:
        case ast.Constant(str(text)):
            return re.escape(text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern(left) + _pattern(right)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()) | ast.Call(
            ast.Attribute(ast.Constant(str(text)), "format")
        ):
            return ANY.join(map(re.escape, _PLACEHOLDER.split(text)))
    return ANY


def reaching(
    project: Project, name: str, homes: Collection[File], kin: Collection[Symbol], is_data: bool
) -> Iterator[Lookup]:
    """Yield the lookups that may find a name in some classes or, without any, in some modules."""
    values = project.shared(Inference)

    def holds(module: Symbol) -> bool:
        found = values.resolver.member(module, name).symbol
        return module.file in homes or bool(found and found.file in homes)

    for lookup in project.shared(lookups):
        scope = lookup.use.scope
        if not re.fullmatch(lookup.names, name):
            continue
        if not lookup.receiver or "modules[__name__]" in lookup.receiver:
            if not kin and holds(values.resolver.symbol(scope.file)):
                yield lookup
            continue
        for value in values.of(lookup.receiver, scope):
            if value.symbol and value.symbol.definition is None:
                is_reached = not kin and holds(value.symbol)
            elif value.symbol:
                is_hidden = lookup.sees_only_data and value.kind == "instance" and not is_data
                is_reached = value.symbol in kin and not is_hidden
            elif value.kind != "unknown" or (lookup.sees_only_data and not is_data):
                is_reached = False
            elif lookup.names.strip(ANY):
                is_reached = True
            elif not kin:
                is_reached = "import" in value.origin
            elif lookup.use.name in _BY_NAME + _GETTERS and not _READS_INPUT.search(
                scope.file.text
            ):
                # Its names come from strings, which are accounted for where they stand.
                is_reached = _is_given_one_of(project, lookup, kin)
            else:
                is_reached = is_near(scope, homes, kin) or (
                    lookup.sees_only_data and _is_fed(project, scope, kin)
                )
            if is_reached:
                yield lookup
                break


def _is_given_one_of(project: Project, lookup: Lookup, kin: Collection[Symbol]) -> bool:
    """Tell whether the receiver is a parameter of a function that evidently gets such an object."""
    values, scope = project.shared(Inference), lookup.use.scope
    function = scope.code.definition_of(scopes_around(scope.node)[0])
    if function is None or all(p.name != lookup.receiver for p in function.parameters or ()):
        return False
    return any(
        value.symbol in kin
        for file in code_naming(project, function.name)
        for use in values.code(file).uses(function.name)
        if use.call and use.kind != "keyword"
        for argument in use.call.values
        for value in values.of(argument, use.scope)
    )


def _is_fed(project: Project, scope: Scope, kin: Collection[Symbol]) -> bool:
    known = project.shared(_fed_by_name)
    for name in _called_as(scope):
        if name not in known:
            known[name] = set(_fed_to(project, name))
    return any(not known[name].isdisjoint(kin) for name in _called_as(scope))


def _fed_by_name(_: Project) -> dict[str, set[Symbol]]:
    return {}


def _fed_to(project: Project, function: str) -> Iterator[Symbol]:
    """Yield the classes whose objects are passed to a function, also through one of its callers.

    A function or an encoder that is itself an argument is taken to get the other arguments.
    """
    values, names = project.shared(Inference), [function]
    for name in names:
        for use in (u for f in code_naming(project, name) for u in values.code(f).uses(name)):
            arguments = _arguments_for(use)
            if arguments is None or all(value.external for value in values.of_use(use)):
                continue
            yield from contents(values, arguments, use.scope)
            if name == function and _passes_on(arguments, use.scope):
                names += [each for each in _called_as(use.scope) if each not in names]


def _called_as(scope: Scope) -> list[str]:
    """Give the name by which code reaches the function here: for a hook, that of its class."""
    around = list(filter(None, map(scope.code.definition_of, scopes_around(scope.node))))
    is_hook = len(around) > 1 and around[0].name in ("default", "__init__", "__call__")
    return [each.name for each in around[is_hook : is_hook + 1]]


def _arguments_for(use: Use) -> Node | None:
    """Give the arguments of the call that a name is the callee or an argument of."""
    node = use.scope.node.parent if use.kind == "attribute" else use.scope.node
    holder = node.parent if node and use.kind != "keyword" else None
    holder = holder.parent if holder and holder.type == "keyword_argument" else holder
    if holder and holder.type == "call":
        return holder.child_by_field_name("arguments")
    return holder if holder and holder.type == "argument_list" else None


def _passes_on(arguments: Node, scope: Scope) -> bool:
    function = scope.code.definition_of(scopes_around(arguments)[0])
    own = {each.name for each in function.parameters or ()} if function else set()
    return not own.isdisjoint(re.findall(r"\b\w+\b(?![.=])", scope.code.source(arguments)))


def is_near(scope: Scope, homes: Collection[File], named: Collection[Symbol]) -> bool:
    """Tell whether code of unknown receivers stands with some definitions, or is used by them."""
    file = scope.file
    functions = filter(None, map(scope.code.definition_of, scopes_around(scope.node)))
    names = [each.name for each in functions if not each.name.startswith("__")]
    return (
        file in homes
        or any(any(whole_words(home.text, name)) for home in homes for name in names)
        or any(s.definition and any(whole_words(file.text, s.definition.name)) for s in named)
    )


def is_named_in_string(code: ModuleCode, name: str) -> bool:
    """`__all__` aside, whatever is given a function's name can find the function."""
    for found in re.finditer(rf"""["'.:]({name})["']""", code.text):
        node = code.node_at(Span(*found.span(1)))
        is_string = node.type == "string_content"
        while node.parent and node.parent.type not in ("module", "block") and node.type != "type":
            node = node.parent
        if (
            is_string
            and node.type != "type"
            and not code.text.startswith("__all__", node.start_byte)
        ):
            return True
    return False
