"""What a Python module's text says about its names, beyond its definitions and imports."""

from __future__ import annotations

import ast
import re
from functools import cached_property

from docfix.analysis.python.modules import Modules
from docfix.analysis.python.served import Served, parsed
from docfix.core.facts import TOP_LEVEL, Import
from docfix.core.model import Span
from docfix.core.text import whole_lines, whole_words
from docfix.project.file import File

_QUOTED = re.compile(r"""["']([^\W\d]\w*)["']""")
_ALL_STATEMENT = re.compile(
    r"""__all__(?:[ \t]*+(?::[^=\n]*+)?\+?=|\.extend\(|\.append)[ \t]*+[\[(]"""
    r"""(?>[\s,]++|u?["']\w++["']|\#.*+)*+[\])]\)?[ \t]*+(?:\#.*+)?$""",
    re.MULTILINE,
)
_ALL_READ = re.compile(r"\n[ \t]*+#.*|(?:in |return |list\(|sorted\()__all__\b")
_EXPORTS = re.compile(r"\n@[\w.]*(?:export|public)")  # Such a decorator adds to `__all__`.
# Each pattern starts with plain text, which makes the search quick.
_WRITES_NAMES = tuple(
    re.compile(pattern)
    for pattern in (
        r"globals\(\)(?<! in globals\(\))"
        r"(?!\.(?:get|items|keys|values)\b|\[[^\]\n]*+\](?! *=[^=]))",
        r"locals\(\)(?:\.update|\[[^\]\n]*+\] *=[^=])",
        r"vars\(\)(?:\.update|\[)",
        r"modules\[(?:__name__|[^\]\n]*+\] *=[^=])",
        r"exec(?<![\w.]exec)\(",
        r"__path__(?: *\+?=[^=]|\.(?:append|extend|insert))",
    )
)
_OWN_NAME_PASSED = re.compile(r"__name__(?<![\w.]__name__)\s*[,)]")
_SWAPS_MODULE = re.compile(r"(?s)ModuleType\):.*modules\[[^\]\n]*+\] *=[^=]")
_HARMLESS_CALL = re.compile(r"(?i)log|test|version|warn")
_LOOKS_ELSEWHERE = re.compile(r"getattr\(|return (?!\w*\.?import_module\()[\w.]+\([^)]")
_BINDING_STATEMENT = re.compile(r"\n[ \t]*+global .*|\n(?:for|with) .*")


class Namespace:
    """Read lazily: most modules are asked only for names that they plainly define."""

    def __init__(self, file: File, modules: Modules) -> None:
        self._file = file
        self._modules = modules
        self._module = modules.name_of(file.path)

    @cached_property
    def bindings(self) -> dict[tuple[int, str], Import]:
        """The last import of each name, by the index of its scope."""
        imports = (*self._table_imports, *self._lazy_imports, *self._file.outline.imports)
        return {(item.parent, item.bound): item for item in imports}

    @cached_property
    def rebound(self) -> set[str]:
        """Top-level names that come from one place or another, as the program decides."""
        return {
            item.bound
            for item in self._file.outline.imports
            if item.conditional and item.parent == TOP_LEVEL and item.name
            if item.bound in self._file.members(None)
            or item.module != self.bindings[TOP_LEVEL, item.bound].module
        }

    @cached_property
    def stars(self) -> list[Import]:
        """Star imports, the one that wins first. Beside an open hook, a guarded one is a hint."""
        stars = [item for item in reversed(self._file.outline.imports) if item.name == "*"]
        if self._hook and any(item.conditional for item in stars) and self.is_open:
            return [item for item in stars if not item.conditional]
        return stars

    @cached_property
    def own_names(self) -> set[str]:
        imported = {name for parent, name in self.bindings if parent == TOP_LEVEL}
        return {*self._file.members(None), *imported} - {"*"}

    @cached_property
    def listed(self) -> frozenset[str] | None:
        """The names in `__all__`, or None if there is none or it is computed."""
        text = self._file.text
        statements = _ALL_STATEMENT.findall(text)
        lines = (whole_lines(text, span) for span in whole_words(text, "__all__"))
        naming = "".join(f"\n{self._file.read(line)}" for line in dict.fromkeys(lines))
        if not statements or len(statements) != _ALL_READ.sub("", naming).count("__all__"):
            return None
        if _EXPORTS.search(text):
            return None
        return frozenset(_QUOTED.findall(re.sub("#.*", "", "\n".join(statements))))

    def exports(self, name: str) -> bool:
        """Tell whether a star import would take a name, if the module has it."""
        if self.listed is not None:
            return name in self.listed
        return not name.startswith("_") or ("__all__" in self.own_names and self.hints_at(name))

    def hints_at(self, name: str) -> bool:
        """Tell whether a table, a loop or a `global` statement may bind a name."""
        return name in self._file.text and name in self._hinted

    @cached_property
    def _hinted(self) -> set[str]:
        text = self._file.text
        statements = " ".join(_BINDING_STATEMENT.findall(text))
        quoted = set(_QUOTED.findall(text)) - (self._served.submodules if self._served else set())
        return {*quoted, *re.findall(r"\w+", statements)}

    def only_deprecates(self, name: str) -> bool:
        """Tell whether nothing gives a name but a `__getattr__` that warns against it."""
        hook = self._hook and self._file.read(self._hook)
        is_shim = bool(hook and "eprecat" in hook and "import_module" not in hook)
        return is_shim and self.hints_at(name) and name not in self.own_names

    @property
    def is_lazy(self) -> bool:
        return bool(self._table_imports)

    @cached_property
    def is_open(self) -> bool:
        """Whether the module may hold names that its text does not show."""
        if self._file.path.endswith(".pyi"):
            return True
        if self._lazy_call:
            return "attach_stub" not in self._lazy_call and not self._lazy_imports
        text, served, hook = self._file.text, self._served, self._hook
        if served and served.replaces_itself():
            return False
        is_gated = False
        if served and hook and (is_gated := served.hook_is_gated()):
            text = text[: hook.start] + text[hook.end :]  # It may keep its answers in `globals()`.
        return (
            any(pattern.search(text) for pattern in _WRITES_NAMES)
            or (not is_gated and self._forwards_attributes())
            or self._hands_itself_over
        )

    @cached_property
    def _hook(self) -> Span | None:
        hooks = self._file.members(None).get("__getattr__")
        return hooks[-1].span if hooks and hooks[-1].kind == "function" else None

    @cached_property
    def _served(self) -> Served | None:
        """Only a package is taken to replace itself: a module's tables are mostly plain data."""
        text = self._file.text
        has_table = self._modules.is_package(self._module) and "{" in text
        may_be_lazy = self._hook or (
            has_table and (self._hands_itself_over or _SWAPS_MODULE.search(text))
        )
        return Served(text, self._module, self._modules.exists) if may_be_lazy else None

    @cached_property
    def _table_imports(self) -> list[Import]:
        served = self._served
        origins = served.origins if served and (self._hook or served.replaces_itself()) else {}
        return [
            Import(TOP_LEVEL, module, 0, name, bound, Span(0, 0))
            for bound, (module, name) in origins.items()
        ] + self._hook_imports()

    def _hook_imports(self) -> list[Import]:
        """Read `if name == "Pump": from .parts import Pump`, unless the hook warns of anything."""
        hook = self._file.read(self._hook) if self._hook else ""
        if not hook or re.search("eprecat|warn", hook):
            return []
        index, quoted = self._file.members(None)["__getattr__"][-1].index, _QUOTED.findall(hook)
        return [
            Import(TOP_LEVEL, item.module, item.level, item.name, item.bound, item.span)
            for item in self._file.outline.imports
            if item.parent == index and item.name and item.bound in quoted
        ]

    def _forwards_attributes(self) -> bool:
        """A `__getattr__` that only compares the name with a table gives nothing unseen."""
        if "__getattr__" not in self.own_names:
            return False
        hook = self._file.members(None).get("__getattr__", [None])[-1]
        if hook is None or not hook.parameters:
            return True
        body = self._file.read(hook.span)
        tables = re.findall(r" in (\w+)|(\w+)(?:\[|\.get\()", body)
        return (
            "raise AttributeError" not in body
            or bool(_LOOKS_ELSEWHERE.search(body))
            or any((TOP_LEVEL, "".join(table)) in self.bindings for table in tables)
        )

    @cached_property
    def _hands_itself_over(self) -> bool:
        """Find a call such as `register(__name__)`, which may fill the module from outside."""
        text = self._file.text
        places = [found.start() for found in _OWN_NAME_PASSED.finditer(text)]
        if "." in self._module and (f'"{self._module}' in text or f"'{self._module}" in text):
            quoted = rf"""\(["']{re.escape(self._module)}["']"""
            places += [found.start() + 1 for found in re.finditer(quoted, text)]
        functions = [d.span for d in self._file.outline.definitions if d.kind == "function"]
        for place in places[:50]:
            opening = text.rfind("(", 0, place)
            callee = text[text.rfind("\n", 0, max(opening, 0)) + 1 : opening]
            inside = any(span.start <= place < span.end for span in functions)
            if not inside and not _HARMLESS_CALL.search(callee):
                return True
        return False

    @cached_property
    def _lazy_call(self) -> str:
        """The source of the `lazy_loader.attach(...)` that makes the module's `__getattr__`."""
        hooks = self._file.members(None).get("__getattr__")
        if not hooks or hooks[-1].kind != "variable" or "lazy_loader" not in self._file.text:
            return ""
        return (
            self._file.read(hooks[-1].span) if "attach" in self._file.read(hooks[-1].span) else ""
        )

    @cached_property
    def _lazy_imports(self) -> list[Import]:
        if not self._lazy_call:
            return []
        span = self._file.members(None)["__getattr__"][-1].span
        try:
            nodes = ast.walk(parsed(self._lazy_call))
            call = next(node for node in nodes if isinstance(node, ast.Call))
            given = [*call.args[2:], *(k.value for k in call.keywords if k.arg == "submod_attrs")]
            table = ast.literal_eval(given[0]) if given else {}
            return [
                Import(TOP_LEVEL, str(module), 1, str(name), str(name), span)
                for module, names in table.items()
                for name in names
            ]
        except (SyntaxError, ValueError, TypeError, AttributeError, StopIteration):
            return []
