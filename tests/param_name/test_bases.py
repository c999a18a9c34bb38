"""Each basis and each doubt, on the smallest doc that has it."""

import pytest

from docfix.core.text import splice

RULE = {"select": ("param-name",)}


def python(signature, *entries, summary="Do."):
    lines = "".join(f"        {entry}\n" for entry in entries)
    return f'def f({signature}):\n    """{summary}\n\n    Args:\n{lines}    """\n'


def cpp(parameters, *entries):
    return "".join(f"/// \\param {entry}\n" for entry in entries) + f"void f({parameters});\n"


def graded(sandbox, text, **others):
    sandbox.write({"m.h" if text.startswith("/") else "m.py": text, **others})
    fix = next(sandbox.findings(**RULE)[0].alternatives())
    return " ".join([fix.safety, fix.basis, *(doubt.name for doubt in fix.doubts)])


# fmt: off
GRADED = [
    (python("max_size", "maxSize: Limit."), "safe same-words"),
    (python("width", "widht: Across."), "safe slip"),
    (python("images", "image: The pictures."), "safe plural"),
    (python("ctx", "context: Where."), "safe short-for"),
    (cpp("Config* Config", "config The settings."), "unsafe same-words spelling"),
    (cpp("Datatype type", "Datatype of the rows."), "unsafe name-left-out"),
    (cpp("int leaf_size", "Leaf size."), "unsafe name-left-out"),
    (python("camp", "cmap: The colours.") + "    plot(cmap=camp)\n", "unsafe slip spelling"),
    (python("model", "mode: How to run."), "unsafe other-words"),
    (python("logger", "log: Whether to log."), "unsafe other-words"),
    (python("model", "mode: The model."), "safe short-for"),
    (python("no_cache=True", "cache: Whether to cache."), "choice near-name describes-old"),
    (python("no_cache=True", "cache: Do not cache."), "unsafe near-name"),
    (python("context", "ctx: Where.", summary="Open `ctx.path`."), "unsafe short-for still-stated"),
    (python("width", "widht: X.", summary="Do.\n\n    >>> f(widht = 1)"), "unsafe slip still-stated"),
    (python("angles", "angle: The turns.", summary="By default angle=360."), "unsafe plural still-stated"),
    (python("angles", "angle: The turns.", summary="Like spin(1, angle=360)."), "safe plural"),
    (python("width", "widht: X.") + 'def g():\n    """See :paramref:`~m.f.widht`."""\n', "unsafe slip still-stated"),
    (python("width", "widht: X.") + 'def g():\n    """See :paramref:`it <.f.params.widht>`."""\n', "unsafe slip still-stated"),
    (python("width", "widht: X.") + 'def g():\n    """See :paramref:`~m.h.widht`."""\n', "safe slip"),
    (python("context", "ctx: Where.", summary="Open [ctx]."), "unsafe short-for still-stated"),
    (cpp("int output", "out [out] The output."), "safe short-for"),
    (python("context, mode", "ctx: Where.", "mode: How.", summary="Open [ctx] in [mode]."), "safe short-for"),
    (cpp("bool bLogOutput", "const OniBool bLogOutput\t[in]\tTRUE to log the output."), "choice described stray-word"),
    (cpp("UInt32 rowId", "strRow The row name."), "choice same-place describes-old"),
    (cpp("Text rowId", "strRow The row name."), "unsafe same-place"),
    (python("Tlower, Tupper", "Tower: The coldest.", "Tupper: The hottest."), "unsafe slip spelling"),
    (python("weights", "weight_values: One for each row."), "safe short-for"),
    (python("id", "ids: The id of a node and its children."), "unsafe near-name"),
    (python("wait_ms", "wait: The time, in secs."), "choice near-name other-unit"),
    (python("wait_ms", "wait: The time, in milliseconds."), "unsafe near-name"),
    (python("wait", "wait_ms: The time."), "choice near-name other-unit"),
    (python("out_dtype", "dtype: The dtype of the output."), "safe short-for"),
    (python("file_name", "file: The file name."), "safe spelt-out"),
    (cpp("int neighbours", "The number of neighbours"), "safe opens-a-sentence"),
    (cpp("bool _", "Whether to stop early"), "safe opens-a-sentence"),
    (cpp("double std_dev", "standard deviation of the noise"), "unsafe name-left-out"),
    (cpp("double top", "height (in z) of the plane"), "unsafe name-left-out"),
    (cpp("Size count", "level buffer size") + "void g(int depth);\n", "unsafe name-left-out"),
    (cpp("Size count", "level buffer size") + "void g(int level);\n", "choice name-left-out describes-old"),
    (cpp("Text file", "fullpath to the cloud"), "unsafe name-left-out"),
    (python("oven_log: Log", "oven: The `GasOven` to use."), "choice near-name other-type"),
    (cpp("List& out", "Receives the rows"), "unsafe name-left-out"),
    (python("root", "ROOT: Where."), "unsafe same-words other-case"),
    (cpp("int k", "number of neighbours"), "unsafe name-left-out"),
    (cpp("int count", "int count how many"), "unsafe name-not-first"),
    (python("max_size", "size: Of a voxel."), "unsafe near-name"),
    (python("low, high", "low: Least.", "low: Most."), "unsafe repeated"),
    (cpp("Region crop", "area The region to draw."), "unsafe described"),
    (python("x", "data: The input data."), "unsafe same-place"),
    (python("fname", "filename: The filename."), "unsafe same-place"),
    (python("copy=1", "depth: Levels."), "choice loose-fit"),
    (python("scaling: dict", "where (Device): Runs it."), "choice loose-fit"),
    (python("oven_log: hob_log_t", "oven: The hob_oven_t to use."), "choice near-name other-type"),
    (python("width: int", "widht (str): Across."), "unsafe slip other-type"),
    (python("width=2", "widht (int, defaults to 3): Across."), "safe slip"),
    (python("width=2", "w (int, defaults to 3): Across."), "choice same-place other-default"),
    (python("width=1e-3", "widht: Across. Default: 0.001."), "safe slip"),
    (python("leaf_ids: list[int]", "ids (list[Node]): Leaf."), "unsafe short-for other-items"),
    (python("leaf_ids: list[int]", "ids (list[integer]): Leaf."), "safe short-for"),
    (cpp("float* m_out", "Output data."), "unsafe name-left-out"),
    (cpp("int name", "subname name of the node"), "unsafe near-name"),
    (cpp("Maker maker", "pipe constructed pipeline"), "choice name-left-out describes-old"),
    (cpp("int size", "sizes! How big"), "unsafe plural runs-on"),
    (python("lag_ms", "lag: The number of samples."), "choice near-name other-unit"),
    (python("neighbours_mask", "neighbor_mask: X."), "safe slip"),
    (python("leaf_size", "size: Of a leaf."), "safe short-for"),
    (python("leaf_size", "size: Of a voxel."), "unsafe other-words"),
    (cpp("int count", "header_count How many"), "unsafe other-words"),
    (python("oven_tray", "trays: The oven trays."), "unsafe short-for other-number"),
    (python("keys", "key: The index."), "unsafe plural other-number"),
    (python("pad_mode: Pad", "mode: Blending mode."), "unsafe short-for other-qualifier"),
    (python("size=1, **more", "new_size: X."), "unsafe short-for may-be-keyword"),
    (python("ctx, a", "context: X.", "a: Y.", "gone: Z."), "unsafe short-for drifted"),
    (python("n_videos", "n_images: How many images."), "choice same-place describes-old"),
    (python("group", "pf: Particle filter to use"), "choice same-place describes-old"),
    (cpp("double* residuals", "cost total cost of path"), "choice name-left-out describes-old"),
    (python("tile: Tile", "sheet_name: The name of the tile in the sheet."), "choice described describes-old"),
    (python("n_label='N'", "c_label: The label of the C atom."), "choice same-place describes-old"),
    (python("out_len", "size: Size of the output."), "unsafe same-place"),
    (cpp("const Oven* oven", "oven_id The id of the oven."), "choice near-name describes-old"),
    (cpp("int oven", "oven_id The id of the oven."), "unsafe near-name"),
    (python("oven_id", "oven (Oven): What to heat."), "choice near-name describes-old"),
    (python("oven_id", "oven (int): What to heat."), "unsafe near-name"),
    (python("vf_rate", "scaling: The values for each colour."), "unsafe same-place"),
    (python("grid", "skip (bool, default True): Pass over gaps."), "choice loose-fit"),
    ("/// \\tparam Reducer The type that adds.\ntemplate <typename Flag> void f();\n", "choice loose-fit"),
    ("/// \\tparam T What is called.\ntemplate <typename F> void f();\n", "unsafe same-place"),
    (cpp("const char* host", "const char* host. Where to connect."), "choice name-not-first house-style"),
    (cpp("long* turns", "int* turns. Gets the count."), "choice name-not-first house-style"),
    (cpp("Link* link", "new_link TCP link. May be null."), "safe short-for"),
    (cpp("int inner_index", "col column index"), "unsafe described"),
    (cpp("const Oven& big_oven", "big_oven_name big oven name"), "unsafe spelt-out describes-old"),
    (cpp("const Oven* oven", "ovenID the string identifier"), "choice near-name describes-old"),
    (cpp("Path filename", "Filename."), "unsafe name-left-out"),
    (cpp("int at, int gap", "data Where it starts.", "gap Between."), "choice loose-fit"),
    (python("at, gap, noData", "data: Where it starts.", "gap: Between."), "unsafe same-place"),
    (python("at, gap, lo, hi", "data: Where it starts.", "gap: Between."), "choice same-place reworked"),
    (python("a, max_depth, b", "depth: The max.", "a: Y."), "unsafe near-name"),
    (python("a, max_depth, b, c", "depth: The max.", "a: Y."), "choice near-name reworked"),
    (cpp("int kiln_id", "kiln Pointer to what is fired."), "choice near-name other-type"),
    (cpp("Kiln* batch", "kid The ID of the batch."), "choice described describes-old"),
    (python("unused", "out: Gets the result."), "choice same-place describes-old"),
    (cpp("Eval evalTime", "time stamp to start at"), "unsafe short-for runs-on"),
    (cpp("Eval evalTime", "time the moment to start at"), "safe short-for"),
    (cpp("Tray other_arg", "other tray to swap with"), "safe short-for"),
    (python("n_taps, gain", "in_taps: Alias for `n_taps`.", "gain: G."), "choice near-name describes-old"),
    (cpp("int BinarySieve", "Binary Sieve is what sifts."), "unsafe name-not-first"),
    (python("x, a, colour", "tint: The colour.", "a: Y."), "choice same-place fits-another"),
    (python("fit_function", "fit_func: X.", summary="Sum fit_func(x)."), "unsafe short-for still-stated"),
    (cpp("Row* dest", "out place for the row"), "choice name-left-out stray-word"),
    (cpp("Config* conf", "configuration pointer"), "unsafe name-left-out"),
    (cpp("int hullplanes, int hullfaces", "hullplaces The rows"), "unsafe slip fits-another"),
    (cpp("double h", "double time step"), "choice name-left-out stray-word"),
    (cpp("DrawOptions& opts", "DrawOptions opt - what changes"), "unsafe short-for runs-on"),
    ("/// \\tparam Number of rows.\ntemplate <int NumberOfRows> class A {};\n", "unsafe name-left-out"),
    (cpp("std::function<double()> heatFunction", "heat Constant heat."), "unsafe near-name"),
    (cpp("Factors safety_factors", "safety factor."), "unsafe name-left-out"),
    (cpp("int row_idx", "n_rows The number of rows."), "choice same-place describes-old"),
    (cpp("Node* pNode", "node The index of a node."), "unsafe short-for describes-old"),
    (cpp("Node* pNode", "node The node whose index is read."), "safe short-for"),
    (cpp("int node_index", "index The index of a node."), "safe short-for"),
    (cpp("Text aBodyName", "aBody Body ID."), "choice near-name describes-old"),
    (cpp("Text aBodyName", "aBody Body ID or name."), "unsafe near-name"),
    ("/// \\param Current heat of it.\nint getHeat(State s);\n", "choice name-left-out describes-result"),
    ("/// \\param Current heat of it.\nvoid getHeat(Sum s);\n", "unsafe name-left-out"),
    ("/// \\param Current heat state.\nint getHeat(State s);\n", "unsafe name-left-out"),
    (cpp("int value", "Value to set."), "unsafe name-left-out"),
    (cpp("bool enable", "Enable or disable it."), "unsafe name-left-out"),
    (python("keep_dims", "keepdims: As `keepdims` in Octave."), "unsafe same-words still-stated"),
    (python("keep_dims", "keepdims: If `keepdims` is set, keep."), "safe same-words"),
    (python("idx", "index: Place in the table's `index`."), "unsafe short-for still-stated"),
    (python("axes", "axis: The axes. Each `axis` must exist."), "unsafe plural still-stated"),
    (python("max_wait", "maxWait: A `maxWait` of 0 is none."), "safe same-words"),
    ("import datetime\n" + python("date_time", "datetime: Naive `datetime` is UTC."), "unsafe same-words still-stated"),
    (cpp("int epoch", "Epoch of the events"), "unsafe name-left-out"),
    (cpp("int key", "MIDI key to be mapped"), "unsafe name-left-out"),
    (cpp("bool skipSK", "skip SK update if true"), "unsafe short-for runs-on"),
    (cpp("int timeout", "Timeout. Zero waits for ever."), "unsafe name-left-out"),
    (cpp("Call handler", "Handler, called at the end."), "unsafe same-words runs-on"),
    (cpp("Row i", "ID of a row."), "unsafe name-left-out"),
    (cpp("Row id", "ID of a row."), "safe same-words"),
    (cpp("Port antenna", "gain desired antenna", "chan Which one."), "choice name-left-out drifted"),
    (python("filt: str", "filter (dict): The taps."), "choice other-words other-type"),
    (cpp("int marker", "out of range marker"), "unsafe name-left-out"),
    (cpp("const char* text", "const char *s what to read"), "choice name-left-out stray-word"),
    (cpp("const slot_t index", "slot_t position"), "choice name-left-out stray-word"),
    (cpp("const slot_t index", "slot_t index"), "unsafe name-not-first"),
    (cpp("char* text", "char *s what to read"), "choice name-left-out stray-word"),
    (cpp("int area", "The *whole* surface"), "unsafe name-left-out"),
    (cpp("Grid& cells", "Grid Holds the result"), "choice loose-fit"),
    (cpp("const cell_grid_t& cell_grid", "cell_grid_t Holds the cells"), "choice name-left-out stray-word"),
    (cpp("bool is_open", "bool Whether it is open"), "unsafe described"),
    (cpp("std::list<Row> rows", "std::list of all rows"), "unsafe name-left-out"),
    ("/// \\tparam la::dense Kind of grid.\ntemplate <class G = la::dense> class A {};\n", "choice name-left-out stray-word"),
    (cpp("int k_top", "ktop The last row; ktop must be even."), "unsafe same-words still-stated"),
    (cpp("int k_top, int* rows", "ktop The last.", "rows Has ktop+1 items."), "unsafe same-words still-stated"),
    (python("k_top", "ktop: The last.", summary="Fill the rows [0,ktop]."), "unsafe same-words still-stated"),
    (python("k_top", "ktop: The last.", summary="Stop at 'ktop'."), "unsafe same-words still-stated"),
    (python("k_top", "ktop: The last.", summary="Obey the ktop argument."), "unsafe same-words still-stated"),
    (python("k_top", "ktop: The last.", summary="Do.\n\n    >>> rows[ktop+1]"), "safe same-words"),
    (python("time_stamp", "timestamp: When. The timestamp must be past."), "safe same-words"),
    (python("ranks", "rank: The orders of the rank-1 updates."), "safe plural"),
]
# fmt: on


@pytest.mark.parametrize(("text", "expected"), GRADED)
def test_basis_and_doubts(sandbox, text, expected):
    assert graded(sandbox, text) == expected


FAMILY = '''\
class A:
    def add(self, qty):
        """:param quantity: X."""
class B(A):
    def add(self, {}): pass
'''


@pytest.mark.parametrize(
    "files",
    [
        {"m.h": cpp("int count", "count_arg X."), "m.cc": "void f(int count_arg) {}"},
        {"m.py": FAMILY.format("quantity")},
    ],
)
def test_docs_that_the_other_forms_agree_with_stay(sandbox, files):
    plan = sandbox.write(files).apply(unsafe=True, **RULE)
    assert plan.changes == []
    assert plan.remaining[0].fixes[1].doubts[-1].name == "outvoted"


def test_an_override_that_sides_with_the_code_casts_no_doubt(sandbox):
    assert graded(sandbox, FAMILY.format("qty")) == "safe short-for"


@pytest.mark.parametrize("command", ["copydoc", "copydetails"])
def test_copied_entries_leave_no_gap_to_fill(sandbox, command):
    copied = f"/// \\{command} g\n"
    assert graded(sandbox, copied + cpp("int leaf_size", "size X.")) == "choice removal"
    assert graded(sandbox, copied + cpp("int a, int width", "widht X.")) == "safe slip"


def test_a_name_that_an_attribute_has_is_not_renamed_in_prose(sandbox):
    text = 'class A:\n    max_len = 1\n    def f(self, max_length):\n        """Set :attr:`max_len`.\n\n'
    sandbox.write({"m.py": text + '        :param max_len: X."""\n'}).apply(unsafe=True, **RULE)
    assert sandbox.read("m.py") == text + '        :param max_length: X."""\n'


@pytest.mark.parametrize(("signature", "certain"), [("width", True), ("width, **more", False)])
def test_a_finding_is_certain_if_the_signature_is_closed(sandbox, signature, certain):
    (finding,) = sandbox.write({"m.py": python(signature, "widht: X.")}).findings(**RULE)
    assert finding.certain is certain


@pytest.mark.parametrize(
    ("source", "is_left_out", "safety"),
    [
        ("/// \\param the output row\nvoid f(Item* parent);\n", True, "unsafe"),
        ("/// \\param RED or BLUE\nvoid f(int colour);\n", True, "unsafe"),
        (
            "/// \\tparam Scalar type of the positions\ntemplate <class Derived> void f();\n",
            False,
            "choice",
        ),
        ("/// \\param is_readytrue if it came\nvoid f(bool is_ready);\n", False, "unsafe"),
    ],
)
def test_a_first_word_that_may_be_a_name_or_prose(sandbox, source, is_left_out, safety):
    [finding] = sandbox.write({"a.h": source}).findings(select=("param-name",))
    assert ("instead of a name" in finding.message, finding.grade) == (is_left_out, safety)


@pytest.mark.parametrize(("field", "count"), [("node Node", 0), ("Node node", 0), ("Node nod", 1)])
def test_a_type_after_the_name_is_no_stale_name(sandbox, field, count):
    source = f'def f(node):\n    """Do.\n\n    @param {field}: What to start.\n    """\n'
    assert len(sandbox.write({"a.py": source}).findings(select=("param-name",))) == count


def test_a_quoted_name_that_the_docs_call_a_member_is_not_the_parameter(sandbox):
    docs = "/// Copies `max_lenght` to the `max_lenght` member.\n/// \\param max_lenght It.\n"
    sandbox.write({"a.h": docs + "void f(int max_length);\n"})
    sandbox.apply(unsafe=True, select=("param-name",))
    assert sandbox.read("a.h").startswith("/// Copies `max_length` to the `max_lenght` member.")


def test_an_entry_written_as_a_declaration_loses_its_type_and_full_stop(sandbox):
    sandbox.write({"m.h": cpp("const char* host", "const char* host. Where to connect.")})
    [finding] = sandbox.findings(**RULE)
    mended = splice(sandbox.read("m.h"), finding.fixes[0].edits)
    assert mended == cpp("const char* host", "host Where to connect.")


def test_a_name_after_a_slash_has_an_entry(sandbox):
    sandbox.write({"m.h": cpp("int x, int y", "x/y The corner.", "ytop The y of the top.")})
    assert [finding.fixes[0].basis for finding in sandbox.findings(**RULE)] == ["removal"]


@pytest.mark.parametrize(
    ("real", "basis"), [("_strict", "marked-unused"), ("__strict", "other-side")]
)
def test_a_marked_parameter_that_is_used(sandbox, real, basis):
    source = python(real, "strict: Whether to stop.") + f"    return {real}\n"
    assert graded(sandbox, source) == f"choice {basis}"


@pytest.mark.parametrize(("second", "count"), [("\\def DROP", 0), ("\\note Old.", 1)])
def test_a_comment_that_describes_several_macros_is_not_held_against_one(sandbox, second, count):
    comment = f"/// \\def TAKE\n/// \\param a It.\n/// {second}\n/// \\param b It.\n"
    assert len(sandbox.write({"m.h": comment + "#define TAKE(a) a\n"}).findings(**RULE)) == count


def test_a_type_after_a_comma_is_no_name(sandbox):
    doc = "Do.\n\n    Parameters\n    ----------\n    k, int, optional\n        How many.\n    "
    assert sandbox.write({"m.py": f'def f(k=1):\n    """{doc}"""\n'}).findings(**RULE) == []


def test_a_name_and_its_type_change_places(sandbox):
    source = (
        'def f(obj):\n    """Do.\n\n    Parameters\n    ----------\n    {}\n        Any.\n    """\n'
    )
    sandbox.write({"m.py": source.format("object : obj")}).apply(**RULE, unsafe=True)
    assert sandbox.read("m.py") == source.format("obj : object")


def test_docs_that_put_every_type_first_are_left(sandbox):
    sandbox.write({"m.py": python("rows, columns", "int : rows", "int : columns")})
    assert sandbox.findings(**RULE) == []


def test_code_is_not_renamed_to_a_slip_that_only_docs_share(sandbox):
    source = python("biort", "birot: A filter.") + "# The birot filters are short.\n"
    assert graded(sandbox, source) == "unsafe slip spelling"


@pytest.mark.parametrize(
    ("mark", "count"),
    [
        ("[depth]", 0),
        (" [depth]", 0),
        (" [depth,top]", 0),
        ("[in]", 1),
        (" [in, out]", 1),
        ("[inout]", 1),
    ],
)
def test_a_name_in_the_brackets_of_a_direction_is_not_left_out(sandbox, mark, count):
    sandbox.write({"m.h": f"/// \\param{mark} number of levels\nvoid f(int depth);\n"})
    assert len(sandbox.findings(**RULE)) == count


@pytest.mark.parametrize(("entry", "count"), [("list:row_list", 0), ("list:All rows", 1)])
def test_a_name_may_follow_its_type_and_a_colon(sandbox, entry, count):
    sandbox.write({"m.py": f'def f(row_list):\n    """Do.\n\n    @param {entry}\n    """\n'})
    assert len(sandbox.findings(**RULE)) == count


@pytest.mark.parametrize(("member", "count"), [("r_h", 0), ("other", 1)])
def test_an_attribute_may_be_a_keyword_of_an_open_signature(sandbox, member, count):
    doc = '"""A halo.\n\n    Args:\n        r_h: Its radius.\n    """'
    init = "def __init__(self, r_h_max=1, **kwargs): ..."
    sandbox.write({"m.py": f"class Halo:\n    {doc}\n    {member} = Field()\n    {init}\n"})
    assert len(sandbox.findings(**RULE)) == count


@pytest.mark.parametrize(("member", "doubts"), [("gain", " known-to-code"), ("other", "")])
def test_a_class_may_list_the_attribute_that_a_parameter_only_starts(sandbox, member, doubts):
    doc = '"""A filter.\n\n    Args:\n        gain: One for each band.\n    """'
    init = f"def __init__(self, gain_scale):\n        self.{member} = draw(gain_scale)"
    grade = "choice" if doubts else "unsafe"
    assert (
        graded(sandbox, f"class Filter:\n    {doc}\n    {init}\n") == f"{grade} near-name{doubts}"
    )
    [finding] = sandbox.findings(**RULE, trust="docs")
    assert next(finding.alternatives()).safety == "unsafe"


@pytest.mark.parametrize(
    ("keys", "more", "count"), [("abcd", "", 0), ("ab", "", 2), ("abcd", ", aMode=1", 4)]
)
def test_a_section_of_keywords_that_fits_nothing_lists_the_keys_of_an_argument(
    sandbox, keys, more, count
):
    listed = "".join(f"    {key}_mode : str\n        How.\n" for key in keys)
    doc = f"Parameters\n    ---\n    settings : dict\n        All.\n\n    Other Parameters\n    ---\n{listed}"
    sandbox.write({"m.py": f'def f(settings{more}):\n    """Do.\n\n    {doc}    """\n'})
    assert len(sandbox.findings(**RULE)) == count


def test_the_default_of_an_unnamed_template_parameter_is_not_its_name(sandbox):
    sandbox.write(
        {"m.h": "/// \\tparam The type of the owner.\ntemplate <class = Owner> void f();\n"}
    )
    assert sandbox.findings(**RULE) == []


MODEL = 'class A(BaseModel):\n    """:param userName: Who."""\n    user_name: str\n'
FORKED = "/// \\param sock It.\nvoid f(\n#ifdef A\nlong socket\n#else\nint {}\n#endif\n);\n"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (MODEL, 1),
        (f"{MODEL}    model_config = ConfigDict(alias_generator=to_camel)\n", 0),
        (python('max_rows=Query(9, alias="maxRows")', "maxRows: How many."), 0),
        (FORKED.format("sock"), 0),
        (FORKED.format("socket"), 1),
    ],
)
def test_a_name_that_an_alias_or_another_branch_has(sandbox, text, count):
    text = text if text.startswith("/") else f"from pydantic import BaseModel\n{text}"
    assert len(sandbox.write({"m.h" if text[0] == "/" else "m.py": text}).findings(**RULE)) == count
