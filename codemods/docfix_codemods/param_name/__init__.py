"""`param-name`: the docs name a parameter that the signature lacks."""

from collections.abc import Iterator

from docfix.api import (
    Codemod,
    Collector,
    Edit,
    Evidence,
    File,
    Finding,
    Fix,
    Project,
    Safety,
    edit_distance,
)


def _suspects(file: File) -> list[int] | None:
    """In the workers: which definitions are worth a look with the whole project at hand."""
    return [
        definition.index
        for definition, doc in file.documented()
        if definition.parameters is not None
        and {n.text for e in doc.entries if e.kind == "parameter" for n in e.names}
        - {p.name for p in definition.parameters}
    ] or None


SUSPECTS = Collector("param-name", _suspects, list[int])


def _find(project: Project) -> Iterator[Finding]:
    for path, indices in project.collected(SUSPECTS):
        file = project.file(path)
        for definition in (file.outline.definitions[i] for i in indices) if file else ():
            assert file and definition.doc
            real = definition.parameters or ()
            for entry in file.doc(definition.doc).entries:
                for name in entry.names if entry.kind in ("parameter", "type") else ():
                    near = [p for p in real if edit_distance(p.name, name.text) == 1]
                    if near and all(p.name != name.text for p in real):
                        edit = Edit(path, name.span, near[0].name)
                        yield Finding(
                            "param-name",
                            path,
                            name.span,
                            f"`{definition.name}` has no parameter `{name.text}`",
                            (Evidence(path, near[0].span, f"`{near[0].name}` is undocumented"),),
                            (Fix(Safety.SAFE, f"Write `{near[0].name}`", (edit,)),),
                            definition.qualified_name,
                        )


CODEMOD = Codemod(
    "param-name", "The docs name a parameter that the signature lacks", _find, (SUSPECTS,)
)
