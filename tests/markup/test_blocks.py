"""Every doc is cut into blocks, and entries, links and quoted names are read from those."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docfix.api.links import read_markdown_links, read_rst_links
from docfix.api.prose import blocks_of, is_history, quoted_parameter
from docfix.markup.doc import plain_doc
from docfix.markup.docstring import read_docstring
from docfix.markup.doxygen import read_comment


def cut(syntax, text):
    """Show an example by its language and code, and any other block by its first word."""
    doc = read_comment(text, 0) if syntax == "doxygen" else plain_doc(text, 0, syntax)
    return [
        f"{block.name}> " + "\n".join(text[line.start : line.end] for line in block.lines)
        if block.kind == "example"
        else f"{block.kind} {block.name or doc.read(block.span).split()[0]}"
        for block in blocks_of(doc)
    ]


CUTS = {
    "doctest": ("docstring", "Do.\n    >>> if a:\n    ...     b\n    1\n\n    End.\n    ", ["prose Do.", "python> if a:\n    b", "output 1", "prose End."]),
    "a dedent ends output": ("docstring", "\n    x\n        >>> a\n        1\n    y\n", ["prose x", "python> a", "output 1", "prose y"]),
    "fence in a docstring": ("docstring", "Do:\n```py\na\n```\nEnd.", ["prose Do:", "python> a", "prose End."]),
    "literal block": ("rst", "Thus::\n\n\ta\n\t  b\n\nEnd.", ["prose Thus::", "> a\n  b", "prose End."]),
    "literal block in a list": ("rst", "- Thus::\n\n    a\n\n  More.", ["prose -", "> a", "prose More."]),
    "code directive": ("rst", ".. code-block:: C++\n   :linenos:\n\n   a;\n", ["directive code-block", "c++> a;"]),
    "prompts in code": ("rst", ".. code:: text\n\n   >>> a\n   1\n", ["directive code", "python> a", "output 1"]),
    "body of a directive": ("rst", ".. note::\n   Thus::\n\n      a\n", ["directive note", "prose Thus::", "> a"]),
    "math and comment": ("rst", ".. math::\n\n   a\n\n.. said\n   here\n\n.. _here:\n", ["directive math", "literal a", "comment ..", "directive label"]),
    "titles": ("rst", "===\nOne\n===\nText\n\nTwo\n```\n", ["title ===", "prose Text", "title Two"]),
    "simple table": ("rst", "== ==\na  b\n\nc  d\n== ==\n\nEnd.", ["table ==", "prose End."]),
    "a table that never ends": ("rst", "== ==\na  b\n\nThus::\n\n  a", ["table ==", "prose Thus::", "> a"]),
    "fence on a marker": ("markdown", "1. ```py\n   a\n   ```\n2. End.", ["python> a", "prose 2."]),
    "fence in a quotation": ("markdown", "> Say\n> ```\n> if a:\n>   b\n> ```\n\nEnd.", ["prose >", "> if a:\n  b", "prose End."]),
    "longer fence": ("markdown", "````md\n```\na\n```\n````\n", ["md> ```\na\n```"]),
    "indented code": ("markdown", "Thus\n\n    a\n\n- Item\n\n    More\n", ["prose Thus", "> a", "prose -", "prose More"]),
    "admonition": ("markdown", "!!! note\n\n    Text\n\n        a\n", ["prose !!!", "prose Text", "> a"]),
    "MyST": ("markdown", "(here)=\n# T\n% no\n:::{note}\nText\n:::\n```{code-cell} ipython3\na\n```", ["directive label", "title #", "comment %", "directive note", "prose Text", "directive code-cell", "python> a"]),
    "front matter and HTML": ("markdown", "---\na: b\n---\n<!-- x\n\ny -->\n<pre>\nz\n</pre>\nT\n=\n| a |", ["literal ---", "comment <!--", "literal <pre>", "title T", "table |"]),
    "Doxygen": ("doxygen", "/** Do.\n * \\code{.py}\n * a\n * \\endcode\n * \\note N <!-- c -->\n * ~~~\n * b\n * ~~~\n */", ["prose Do.", "python> a", "prose \\note", "comment <!--", "> b"]),
}  # fmt: skip


@pytest.mark.parametrize(("syntax", "text", "wanted"), CUTS.values(), ids=CUTS)
def test_cuts(syntax, text, wanted):
    assert cut(syntax, text) == wanted


PIECES = ["\n", "\n\n", "  ", "    ", "a", "::", ".. ", "code", ">>> ", "...", "```", "{note}", "- ", "> ", "===", "== ==", "<!--", "-->", "\\code", "\\endcode", ":x: ", "::: ", "%"]  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_blocks_are_in_order_and_apart(text):
    for syntax in ("docstring", "rst", "markdown", "doxygen"):
        blocks = blocks_of(plain_doc(text, 0, syntax))
        edges = [0, *(at for b in blocks for at in (b.span.start, b.span.end)), len(text)]
        assert edges == sorted(edges)
        assert all(text[x.start : x.end] == x.text for block in blocks for x in block.lines)


@pytest.mark.parametrize(
    ("text", "result", "yields", "raised"),
    [
        ("Do.\n\n:returns: It.\n:rtype: list[int]\n:raises KeyError: No.", "list[int]", False, "KeyError"),
        ("Do.\n\n:ytype: int\n@raise a.Error: No.", "int", True, "a.Error"),
        ("Do.\n\nYields:\n    int or None: It.\n\nRaises:\n    OSError: No.\n", "int or None", True, "OSError"),
        ("Do.\n\nReturns:\n    The sum: all of it.\n\nRaises:\n    :exc:`E`: No.\n", None, False, ":exc:`E`"),
        ("Do.\n\nYields\n------\nn : int\n    It.\n\nRaises\n------\nE\n    No.\n", "int", True, "E"),
        ("/** \\return It. \\throws std::bad_alloc No. */", None, False, "std::bad_alloc"),
    ],
)  # fmt: skip
def test_results_and_exceptions(text, result, yields, raised):
    doc = (read_comment if text[0] == "/" else read_docstring)(text, 0)
    [entry], [exception] = doc.entries, doc.raises
    assert (entry.kind, entry.type and doc.read(entry.type), entry.yields) == (
        "return",
        result,
        yields,
    )
    assert (doc.read(exception.type), doc.read(exception.description)) == (raised, "No.")


@pytest.mark.parametrize(
    "quote",
    ["``size``", "`size`", "*size*", "L{size}", "C{size}", "\\p size", "@a size", "<code>size</code>", ":paramref:`size`", "``*size``", "``size > 0``", "``size=None``", "``rows[size]``"],
)  # fmt: skip
def test_quoted_parameters(quote):
    text = f"Mind {quote} here."
    assert [text[s.start : s.end] for s in quoted_parameter(read_docstring(text, 0), "size")] == [
        "size"
    ]


@pytest.mark.parametrize(
    "quote",
    ["size", ":func:`size`", "`size`_", "``f(size=1)``", "``a.size > 0``", "``size() > 0``", "``pip install size``", "``a['size']``", "formerly ``size``", "this::\n\n    `size`\n\n"],
)  # fmt: skip
def test_what_is_no_quoted_parameter(quote):
    assert list(quoted_parameter(read_docstring(f"Mind {quote} here.", 0), "size")) == []


def test_rename_and_apply_follow_the_same_quotes(sandbox):
    source = (
        'def f({0}):\n    """Cut to L{{{1}}} if ``{1} > 0``.\n\n    :param {1}: Limit.\n    """\n'
    )
    sandbox.write({"a.py": source.format("max_length", "max_lenght")}).apply()
    assert sandbox.read("a.py") == source.format("max_length", "max_length")
    sandbox.run("rename", "f(max_length)", "limit")
    assert sandbox.read("a.py") == source.format("limit", "limit")


@pytest.mark.parametrize(
    ("path", "wanted"),
    [("docs/porting.rst", True), ("CHANGELOG.md", True), ("docs/FullChangelog.rst", True), ("docs/exchangelog.rst", False), ("doc/whats_new/v1.rst", True), ("docs/changepoint.rst", False), ("history.py", False)],
)  # fmt: skip
def test_history(path, wanted):
    assert is_history(path) is wanted


def test_a_page_sets_its_own_default_role_and_domain():
    page = "`a.b` :func:`a.c`\n\n.. default-role:: obj\n.. default-domain:: py\n\n`a.d` :func:`a.e`\n\n.. default-role:: math\n.. default-domain:: c\n\n`a.f` :func:`a.g`"
    found = [(link.target, link.assumed) for link in read_rst_links(page).links]
    assert found == [("a.b", True), ("a.c", True), ("a.d", False), ("a.e", False)]


def test_subscripts_in_prose_are_no_links():
    links = read_markdown_links("So rows[0][a.b] is [the `x[0]`][a.c], or [`a.d`][].").links
    assert [link.target for link in links] == ["a.c", "a.d"]
