"""How a full path is written into a link, so that the link's text reads as it did."""

from docfix.api import File, Symbol
from docfix.api.links import Link

from .candidates import fits
from .index import Index


def with_same_text(index: Index, file: File, link: Link, path: str, symbol: Symbol) -> str:
    """Give what takes the place of a short target."""
    if _dot_finds(index, link, path, symbol):
        return f".{link.target}"
    if file.text[link.span.start - 1] in "~<":
        return path
    if "." not in link.target:
        return f"~{path}"
    return f"{link.target} <{path}>" if file.text[link.span.end] == "`" else path


def _dot_finds(index: Index, link: Link, path: str, symbol: Symbol) -> bool:
    """With a leading dot, Sphinx wants one path that ends so, and an object of the role's kind."""
    own = symbol.definition
    if own and own.scope and "." not in link.target and index.shows_inherited:
        return False  # A subclass may publish the member too.
    if own and link.role != "obj":
        is_property = any("property" in each for each in own.decorators)
        roles = {"class": ("class", "exc"), "variable": ("attr",) if own.scope else ("data",)}
        roles["function"] = ("attr",) if is_property else ("meth",) if own.scope else ("func",)
        if link.role not in roles.get(own.kind, ()):
            return False
    ending, name = f".{link.target}", path.rpartition(".")[2]
    rivals = {each.name for each in index.published.named(name)}
    rivals.update(
        p for each in index.names.definitions(name) for p in index.published.paths_to(each)
    )
    return fits(link.role, symbol) and {p for p in rivals if p.endswith(ending)} == {path}
