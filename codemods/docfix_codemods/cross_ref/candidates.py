"""What a broken link may have meant: a name spelt otherwise, or an object that moved."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from docfix.api import Safety, Symbol, is_english, split_name
from docfix.api.links import SIDE_FOLDER, changed_components
from docfix.api.words import changes_style

from .diagnosis import Break
from .index import Index
from .report import GRADES
from .spelling import basis_of_slip, extends, only_gains

MAX_CANDIDATES = 5
_KINDS = {
    "mod": {"module"},
    "class": {"class", "variable"},
    "exc": {"class", "variable"},
    "func": {"function", "variable"},
    "deco": {"function", "class", "variable"},
    "meth": {"function", "variable"},
    "attr": {"variable", "function"},
    "data": {"variable"},
    "type": {"variable", "class"},
    "const": {"variable"},
}


@dataclass(frozen=True)
class Candidate:
    """A path to an object, and the basis that it has if it has no rival."""

    path: str
    symbol: Symbol
    basis: str

    @property
    def sure(self) -> bool:
        return GRADES.bases[self.basis] is Safety.SAFE


def fits(role: str, symbol: Symbol) -> bool:
    kind = symbol.definition.kind if symbol.definition else "module"
    return role not in _KINDS or kind in _KINDS[role]


def candidates(index: Index, found: Break, role: str) -> list[Candidate]:
    """Give each object's best path, or those that tie. Other kinds of object are a last resort."""
    if found.out_of_scope:
        return _published_elsewhere(index, found, role)
    if found.is_deprecated:
        moves = [each for each in _moved(index, found, role) if each.basis != "lookalike"]
        return [replace(each, basis="deprecated-path") for each in moves[:MAX_CANDIDATES]]
    slips = list(_misspelt(index, found, role))
    if found.needs_slip:
        slips = [each for each in slips if each.basis != "lookalike"]
        return slips[:MAX_CANDIDATES] or list(_in_own_package(index, found, role))
    moves = _moved(index, found, role)
    if any(each.sure and each.path.endswith(f".{found.parts[-1]}") for each in slips):
        # The rest of the path bears the slip out.
        moves = [each for each in moves if only_gains(found.parts, each.path.split("."))]
    if moves:
        last = found.parts[-1]
        slips = [each for each in slips if not changes_style(last, each.path.rpartition(".")[2])]
    first: dict[Symbol, Candidate] = {}
    ranked = sorted(dict.fromkeys((*slips, *moves)), key=lambda each: not each.sure)
    for each in ranked:
        first.setdefault(each.symbol, each)
    kept = [c for c in ranked if c is first[c.symbol] or (c in moves and first[c.symbol] in moves)]
    fitting = [each for each in kept if each.sure or fits(role, each.symbol)]
    return _nearest(found, fitting) or (fitting or kept)[:MAX_CANDIDATES]


def _in_own_package(index: Index, found: Break, role: str) -> Iterator[Candidate]:
    """A project that took another name, or code from another, keeps the rest of its paths."""
    for package in index.packages if found.owner is None and len(found.parts) > 2 else ():
        path = found.with_name(package)
        symbol = index.resolver.lookup(path).symbol
        is_shipped = symbol and symbol.file and not index.names.is_aside(symbol.file.path)
        if symbol and is_shipped and fits(role, symbol):
            yield Candidate(path, symbol, "other-package")


def _nearest(found: Break, rivals: list[Candidate]) -> list[Candidate]:
    """Of several namesakes, one alone may still be in a module that the old path names."""
    modules = {part for part in found.parts[1:-1] if part.islower()}
    near = [each for each in rivals if modules.intersection(each.path.split(".")[1:-1])]
    if len(rivals) < 2 or len(near) != 1 or near[0].basis == "lookalike":
        return []
    are_namesakes = all(each.path.endswith(f".{found.parts[-1]}") for each in rivals)
    is_inside = near[0].symbol.module.rpartition(".")[2] in modules
    return [replace(near[0], basis="nearest-namesake")] if are_namesakes and is_inside else []


def _published_elsewhere(index: Index, found: Break, role: str) -> list[Candidate]:
    ending = "." + ".".join(found.parts[found.implied :])
    return [
        Candidate(each.path, each.symbol, "outside-its-module")
        for each in _moved(index, found, role)
        if each.path.endswith(ending) and fits(role, each.symbol)
        if index.published.has(each.path, each.symbol)
    ]


def _misspelt(index: Index, found: Break, role: str) -> Iterator[Candidate]:
    """The slip may be in an earlier component, which by chance names something else."""
    resolver = index.resolver
    for at in range(found.at, found.implied - 1, -1):
        wrong, is_last = found.parts[at], at == len(found.parts) - 1
        owner = resolver.lookup(".".join(found.parts[:at])).symbol if at else None
        if owner is None and at != found.at:
            continue
        for name in index.names_in(owner).near(wrong):
            path = found.with_name(name, at)
            symbol = resolver.lookup(path).symbol
            if symbol is None or not (symbol.definition or fits(role, symbol)):
                continue
            is_class = bool(symbol.definition and symbol.definition.kind == "class")
            basis = basis_of_slip(
                wrong, name, plural_will_do=not is_last or (is_class and len(wrong) < len(name))
            )
            if basis == "lookalike" and at == found.at and not is_last and not found.needs_slip:
                basis = "near-name"  # The rest of the path bears it out.
            is_imported = owner is None or owner.module != symbol.module
            if (is_last and not fits(role, symbol)) or (
                found.implied and found.needs_slip and is_imported
            ):
                basis = "near-name" if basis == "slip" else "lookalike"
            # What is written as a class means no module, nor a variable that holds an instance.
            wants_a_class = role in ("class", "exc") or not symbol.definition
            if (
                is_last
                and wants_a_class
                and not is_class
                and wrong[0].isupper() > name[0].isupper()
            ):
                basis = "lookalike"
            # In `kiln.fire`, the text may speak of an instance of `Kiln`.
            if not is_last and at == found.implied and wrong == name.lower() != name:
                basis = "lookalike"
            if not found.implied and not index.published.has(path, symbol):
                better = index.paths.best(symbol, path.split("."))
                is_clear = len(better) == 1 or (better and index.published.has(better[0], symbol))
                path = better[0] if is_clear else path
            yield Candidate(path, symbol, basis)


def _moved(index: Index, found: Break, role: str) -> list[Candidate]:
    symbols = _same_ending(index, found, role)
    symbols.sort(key=lambda s: changed_components(found.parts, s.full_name.split(".")))
    symbols.sort(key=lambda symbol: not fits(role, symbol))
    moves = []
    for symbol in symbols[: MAX_CANDIDATES * 2]:
        for path in index.paths.best(symbol, found.parts):
            is_another = _is_another_thing(found, path, symbol, role)
            if is_another or _is_named_by_build(index, path, symbol):
                basis = "lookalike"
            # A wrong role still links, but then the name or the path has to carry the proof.
            elif fits(role, symbol) or (symbol.definition and len(split_name(found.parts[-1])) > 1):
                basis = _basis_of_move(index, found, path, symbol)
            elif only_gains(found.parts, path.split(".")) and index.published.has(path, symbol):
                basis = "moved"
            else:
                basis = "lookalike"
            moves.append(Candidate(path, symbol, basis))
    return sorted(moves, key=lambda move: not index.published.has(move.path, move.symbol))


def _is_another_thing(found: Break, path: str, symbol: Symbol, role: str) -> bool:
    """Modules are often named for a function, and any class may have a method of one word."""
    own = symbol.definition
    if own is None:
        return not fits(role, symbol) and not only_gains(found.parts, path.split("."))
    if role in ("class", "exc") and own.kind == "function" and not own.scope:
        return not only_gains(found.parts, path.split("."))
    if own.kind != "function" or not own.scope or len(split_name(own.name)) > 1:
        return False
    return own.scope[-1] not in found.parts and not (found.owner and found.owner.definition)


def _is_named_by_build(index: Index, path: str, symbol: Symbol) -> bool:
    """A build may give a Cython module any name, so its folder counts only if an import agrees."""
    if path != symbol.full_name or not (symbol.file and symbol.file.path.endswith(".pyx")):
        return False
    imports = index.names.imports(symbol.module.rpartition(".")[2])
    is_imported = any(origin.startswith(symbol.module) for _, origin in imports)
    return not (is_imported or index.published.at(path) or index.published.at(symbol.module))


def _same_ending(index: Index, found: Break, role: str) -> list[Symbol]:
    """Find the objects that share the longest end of the path."""
    for at in range(found.at, len(found.parts)):
        name, *rest = found.parts[at:]
        # What the link places in a class is looked for in classes, and else in modules.
        in_class = found.parts[at - 1][0].isupper() or (role in ("meth", "attr") and not rest)
        if at == found.at and found.owner and found.owner.definition:
            below = _in_subclasses(index, found.owner, name) if not rest else []
            return below or _beside_class(index, found.owner, found.parts[at:], role)
        if in_class and at > found.at:
            return []
        names = [name, name.capitalize()] if role == "class" and name.islower() else [name]
        symbols = [
            symbol
            for each in names
            for start in index.names.definitions(each)
            if _is_offered(start, found)
            and (in_class or not _is_member(start) or (not rest and _gains(found, start)))
            and (symbol := index.resolver.lookup(".".join((start.full_name, *rest))).symbol)
        ]
        if symbols:
            real = [symbol for symbol in symbols if not _is_stand_in(index, symbol)]
            return list(dict.fromkeys(real or symbols))
    return []


def _is_member(symbol: Symbol) -> bool:
    return bool(symbol.definition and symbol.definition.scope)


def _gains(found: Break, symbol: Symbol) -> bool:
    """The link may have left out the class of a method."""
    is_function = symbol.definition is not None and symbol.definition.kind == "function"
    return is_function and only_gains(found.parts, symbol.full_name.split("."))


def _is_stand_in(index: Index, symbol: Symbol) -> bool:
    """A dummy, or a shim that only calls its namesake, is not an object of its own."""
    file, own = symbol.file, symbol.definition
    if file is None or own is None or own.body is None:
        return False
    body = file.text[own.doc.span.end if own.doc else own.body.start : own.body.end]
    forwards = re.search(rf"return [\w.]+\.{re.escape(own.name)}\([^()]*\)\Z", body)
    is_shim = bool(forwards) and (body.count("\n") <= 2 or "eprecat" in file.read(own.span))
    return (is_shim and not own.scope) or index.resolver.may_stand_in(symbol)


def _in_subclasses(index: Index, owner: Symbol, name: str) -> list[Symbol]:
    return [
        symbol
        for symbol in index.names.definitions(name)
        if symbol.file
        and symbol.definition
        and not SIDE_FOLDER.search(symbol.file.path)
        and (holder := symbol.file.parent(symbol.definition))
        and owner in index.resolver.ancestors(index.resolver.symbol(symbol.file, holder))
    ]


def _beside_class(index: Index, owner: Symbol, parts: Sequence[str], role: str) -> list[Symbol]:
    """A link may put a class inside the one that uses it, though it stands in their module."""
    path = ".".join((owner.module, *parts))
    symbol = index.resolver.lookup(path).symbol if parts[0].lstrip("_")[:1].isupper() else None
    return [symbol] if symbol and symbol.full_name == path and fits(role, symbol) else []


def _is_offered(symbol: Symbol, found: Break) -> bool:
    """Tests and examples repeat names, and are not what the docs mean."""
    if symbol.file is None or symbol.module.partition(".")[0] != found.parts[0]:
        return False
    below_top = "/".join(symbol.module.split(".")[1:])
    side = SIDE_FOLDER.search(f"{below_top}/")
    return not side or side[0].strip("/") in found.parts


def _basis_of_move(index: Index, found: Break, path: str, symbol: Symbol) -> str:
    new, own = path.split("."), symbol.definition
    is_published = index.published.has(path, symbol)
    if not is_published and any(p.startswith("_") and p not in found.parts for p in new):
        return "lookalike"
    name = own.qualified_name.partition(".")[0] if own else new[-1]
    if found.owner is None or found.owner.definition or new[-1] != found.parts[-1]:
        return "moved"
    siblings = index.names_in(found.owner).with_words_of(name)
    if name not in found.parts or any(extends(each, name) for each in siblings):
        return "moved"
    if only_gains(found.parts, new):
        # An everyday word may also mean what the project has dropped, or never had.
        is_everyday = name.islower() and is_english(name)
        return "moved" if is_everyday and not is_published else "path-gains"
    if is_published and len(split_name(name)) > 1:
        return "moved-and-published"
    return "only-such-class" if is_published and _is_the_only_class(index, name) else "moved"


def _is_the_only_class(index: Index, name: str) -> bool:
    """One word is easily used twice, so tests and examples must lack it as well."""
    kinds = [each.definition and each.definition.kind for each in index.names.definitions(name)]
    return kinds == ["class"] and name[0].isupper()
