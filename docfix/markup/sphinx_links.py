"""Sphinx's Python domain: the meaning of its roles and directives, in rst and MyST alike."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from docfix.core.model import Span
from docfix.markup.lines import Line
from docfix.markup.link import Declaration, Link, LinkForm, Links
from docfix.words.slips import near_names

DOTTED = r"[^\W\d]\w*+(?>\.[^\W\d]\w*+)*+"
ROLES = frozenset(["mod", "func", "deco", "data", "const", "class", "meth", "attr", "exc", "obj"])
_ROLE_OF_DIRECTIVE = {
    "module": "mod",
    "function": "func",
    "decorator": "func",
    "class": "class",
    "exception": "exc",
    "data": "data",
    "type": "data",
    "attribute": "attr",
    "property": "attr",
} | dict.fromkeys(["method", "classmethod", "staticmethod", "decoratormethod"], "meth")
_LINKING_ROLES = ROLES | {"any", "autolink"}
# The names of directives, and other short forms, that writers take for roles.
_MEANT_ROLES = {name: role for name, role in _ROLE_OF_DIRECTIVE.items() if name != "type"} | {
    "cls": "class", "fun": "func", "fn": "func", "funct": "func", "att": "attr", "attrib": "attr",
    "prop": "attr", "object": "obj", "constant": "const", "except": "exc", "met": "meth",
}  # fmt: skip
_OTHER_ROLES = ("math", "date", "dfn", "abbr", "cons")
_TARGET = re.compile(rf"~?(\.?)({DOTTED})(?:\(\))?")
_SIGNATURE = re.compile(rf"~?({DOTTED})(?:[ \t]*[(\[].*)?")
# Where a template, or the module as it is imported, fills in a list.
_PLACEHOLDER = re.compile(r"\{\{|^(?:\{\w*+\}|%(?:\(\w++\))?s)$")


def is_linking_role(name: str) -> bool:
    return name.removeprefix("py:") in _LINKING_ROLES


@lru_cache(maxsize=256)
def meant_role(name: str) -> str:
    """Give the role of the Python domain for which a name is a mistake, or nothing."""
    if name in ROLES or name in _OTHER_ROLES or not name.islower():
        return ""
    return _MEANT_ROLES.get(name) or next(iter(near_names(name, ROLES)), "")


class SphinxReader:
    """Gathers links and declarations while it tracks the current module and class."""

    def __init__(self, found: Links, module: str = "", owner: str = "") -> None:
        self.found = found
        self.module = module
        self.owner = owner
        # What the page itself sets. While these are empty, the project's settings decide.
        self._domain = self._default_role = ""
        self._outer: list[tuple[int, str, str]] = []  # Where a body ends, and the scope around it.

    def move_to(self, offset: int) -> None:
        while self._outer and offset > self._outer[-1][0]:
            _, self.module, self.owner = self._outer.pop()

    def role(self, name: str, content: str, offset: int) -> None:
        """Take a role's content, which starts at `offset`. The default role has no name."""
        role = name.removeprefix("py:")
        form: LinkForm = "role" if name else "default-role"
        if name == "any":  # It may also name a label or a page, so it is as loose as no role.
            name, role, form, is_link, assumed = "", "", "default-role", True, False
        elif name:
            form = "unknown-role" if meant_role(role) else form
            is_known = role in ROLES or name == "py:type" or form == "unknown-role"
            is_link = is_known and (role != name or self._domain in ("", "py"))
            assumed = role == name and not self._domain
        else:
            assumed = not self._default_role
            is_link = "." in content and (assumed or is_linking_role(self._default_role))
        start, end = 0, len(content)
        if content.endswith(">") and "<" in content:
            start, end = content.rindex("<") + 1, end - 1
        target = _TARGET.fullmatch(content, start, end) if is_link else None
        if target and not content.startswith("!") and (name or "." in target[2]):
            span = Span(offset + target.start(2), offset + target.end(2))
            scope = self.module, self.owner
            link = Link(target[2], span, form, role or "obj", *scope, bool(target[1]), assumed)
            self.found.links.append(link)

    def link(self, target: str, start: int, form: LinkForm, role: str = "obj") -> None:
        span = Span(start, start + len(target))
        self.found.links.append(Link(target, span, form, role, self.module, self.owner))

    def directive(self, name: str, argument: Line, head: Sequence[Line], end: int) -> None:
        """Take a directive with its options, whose body reaches to `end`."""
        name = name.removeprefix("py:")
        if name == "default-domain":
            self._domain = argument.text
        elif name == "default-role":
            self._default_role = argument.text or "title-reference"
        elif name == "currentmodule":
            self.module = "" if argument.text == "None" else argument.text
        elif name == "autosummary":
            self._summary(head)
        elif role := _ROLE_OF_DIRECTIVE.get(name.removeprefix("auto")):
            self._object(role, name.startswith("auto"), argument, head, end)
        elif name.startswith("auto") and (other := _SIGNATURE.fullmatch(argument.text)):
            self._declare(self.module, other[1], True, True)  # An extension's own directive.

    def _object(
        self, role: str, auto: bool, argument: Line, head: Sequence[Line], end: int
    ) -> None:
        signature = _SIGNATURE.fullmatch(argument.text)
        if not signature:
            return
        name, options = signature[1], _options(head)
        chosen = options if auto else None
        if auto:
            self.link(name, argument.start + signature.start(1), "directive", role)
        is_indexed = options.keys().isdisjoint(("no-index", "noindex"))
        if role == "mod":
            self.module = name
            if is_indexed:
                self._declare("", name, auto, "members" in options, chosen)
            return
        if "canonical" in options:
            self.found.declarations.append(Declaration(options["canonical"]))
        module = options.get("module", self.module)
        if self.owner and not name.startswith(f"{self.owner}.") and not (auto and "." in name):
            name = f"{self.owner}.{name}"
        if is_indexed:
            self._declare(module, name, auto, "members" in options, chosen)
        # A signature may go on over several lines, each of which declares a name.
        for line in head:
            if not (further := _SIGNATURE.fullmatch(line.text)):
                break
            self._declare(module, ".".join(filter(None, (self.owner, further[1]))), auto, False)
        owner = name if role in ("class", "exc") else name.rpartition(".")[0]
        if auto and "." in signature[1]:
            # autodoc takes the path before a class, or before a function, for its module.
            above, owner = (owner, "") if role in ("func", "data") else owner.rpartition(".")[::2]
            module = above or module
        self._outer.append((end, self.module, self.owner))
        self.module, self.owner = module, owner

    def _declare(
        self,
        module: str,
        name: str,
        auto: bool,
        members: bool,
        options: dict[str, str] | None = None,
    ) -> None:
        """What is imported may be named in full or from the current module."""
        names = [f"{module}.{name}"] if module else []
        if not module or (auto and "." in name):
            names.append(name)
        self.found.declarations += [Declaration(each, auto, members, options) for each in names]

    def _summary(self, body: Sequence[Line]) -> None:
        options = _options(body)
        chosen = {"recursive": ""} if "recursive" in options else None
        if (
            self.module
            and "toctree" in options
            and any(_PLACEHOLDER.search(line.text) for line in body)
        ):
            self._declare("", self.module, True, True)
        for line in body:
            if entry := _SIGNATURE.match(line.text):
                self.link(entry[1], line.start + entry.start(1), "directive")
                if "toctree" in options:
                    self._declare(self.module, entry[1], True, True, chosen)


def _options(body: Sequence[Line]) -> dict[str, str]:
    options: dict[str, str] = {}
    name = ""
    for line in body:
        if not line.text:
            break
        if line.text.startswith(":"):
            name, _, value = line.text[1:].partition(":")
            options[name] = value.strip()
        elif options:  # A long list goes on over several lines.
            options[name] += f" {line.text}"
    return options
