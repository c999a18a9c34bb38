"""What a language reader knows about one file. Facts serialise, so they can be cached."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from docfix.core.model import Span

ParameterKind = Literal[
    "positional_only", "ordinary", "var_positional", "keyword_only", "var_keyword"
]
DefinitionKind = Literal[
    "function", "class", "variable", "namespace", "enum", "typedef", "macro", "binding"
]
DocForm = Literal[
    "string", "literals", "comment", "hash-comment", "rst", "markdown", "notebook", "nav", "cell"
]

TOP_LEVEL = -1


class DocPlace(Struct, frozen=True, array_like=True, gc=False):
    """Where documentation stands.

    The span of a `string` lies between its quotes. That of `literals` runs from the first opening
    quote of adjacent C strings to the last closing one. That of a `comment` includes its markers,
    as does that of Python's `#:` comments, and of a `cell`, the comments below a gallery script's
    cell marker. A page is one doc.
    """

    span: Span
    form: DocForm


class Parameter(Struct, frozen=True, array_like=True, gc=False):
    """`name` has no stars, and is empty where C leaves it out. `type` and `default` are source."""

    name: str
    span: Span
    kind: ParameterKind = "ordinary"
    type: str = ""
    default: str | None = None
    doc: DocPlace | None = None


class Definition(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    """Something that a file names.

    Attributes:
        index: Its place in the outline's definitions.
        parent: The index of the definition that it is written in, or -1.
        scope: The enclosing names, with the qualifiers of `void ns::Class::method()`.
        body: The block of a function or class, or the value of a variable.
        type: The return type of a function, or the type of a variable, as source.
        decorators: Python decorators as source, without the `@`.
        bases: Base classes as source, with keywords such as `metaclass=Meta`.
        parameters: None when it takes none by its nature, or when they could not be read.
        conditional: Whether it stands under an `if`, a `try` or the like.
    """

    index: int
    parent: int
    kind: DefinitionKind
    name: str
    scope: tuple[str, ...]
    name_span: Span
    span: Span
    body: Span | None = None
    doc: DocPlace | None = None
    parameters: tuple[Parameter, ...] | None = None
    type: str = ""
    decorators: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    template_parameters: tuple[Parameter, ...] = ()
    conditional: bool = False

    @property
    def qualified_name(self) -> str:
        """The name within its file, joined with dots in every language."""
        return ".".join((*self.scope, self.name))


class Import(Struct, frozen=True, array_like=True, gc=False):
    """One name that a Python import binds.

    `import a.b` is module `a.b` bound as `a`. `from ..m import x as y` is module `m`, level 2,
    name `x`, bound as `y`. A star import has `*` for both. `span` is that of the imported name.
    """

    parent: int
    module: str
    level: int
    name: str | None
    bound: str
    span: Span
    aliased: bool = False
    conditional: bool = False


class Outline(Struct, frozen=True, array_like=True, gc=False):
    """A file's definitions and imports, in source order. `doc` is a module's docstring."""

    definitions: tuple[Definition, ...] = ()
    imports: tuple[Import, ...] = ()
    doc: DocPlace | None = None
