"""What a rename makes of a name in docs: «name» is renamed, ⟦name⟧ listed, and any other left."""

import re

import pytest

from rewrite import marked
from rewrite.test_rename_command import outcome

_LISTED = re.compile(r"⟦(\w+)⟧")


def assert_renames(sandbox, old, files):
    plain = {path: _LISTED.sub(r"\1", text) for path, text in files.items()}
    rename = outcome(sandbox, plain, old)
    assert marked.edited(plain, rename.edits) == marked.after(plain, "fresh")
    listed = [
        (path, found.start() - 2 * number)
        for path, text in marked.before(files).items()
        for number, found in enumerate(_LISTED.finditer(text))
    ]
    assert sorted((risk.path, risk.span.start) for risk in rename.risks) == sorted(listed)


@pytest.mark.parametrize(
    "page",
    [
        "[below](#load)\n\n## load\n",
        "[below](#«load»)\n\n## `«load»()`\n",
        "[below][1] <a href='#load'>\n\n## load\n\n[1]: #load\n",
        "[below](#«load»)\n\n## Reading {#«load»}\n",
        "[below](#«load»)\n\n## <a id='«load»'></a>load\n",
        "## [](#⟦load⟧)\n",
        "[below](#⟦load⟧), [it](#m.«load»)\n",
    ],
)
def test_a_link_within_a_page_goes_with_its_target(sandbox, page):
    assert_renames(sandbox, "load", {"m.py": "def «load»(): ...", "a.md": page})
