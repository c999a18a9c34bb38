"""In these tables `[old>new]` marks what a fix changes. A source without one must stay."""

import re
import textwrap

import pytest

from docfix.core.choices import Safety
from docfix.core.text import splice

EDIT = re.compile(r"\[([^\[\]>]*)>([^\[\]]*)\]")
ONLY = {"select": ("sibling-doc",)}


def python(*functions):
    """Each function is its signature, its docstring and perhaps its body."""
    return "\n".join(
        f'def {signature}:\n    """{doc}"""\n    {body[0] if body else "pass"}\n'
        for signature, doc, *body in functions
    )


def described(summary, **parameters):
    entries = "".join(f"        {name}: {text}\n" for name, text in parameters.items())
    return f"{summary}\n\n    Args:\n{entries}    "


def header(*functions):
    return "".join(f"/*! {doc} */\nint {signature};\n" for signature, doc in functions)


SAFE = {
    "listed pair": python(
        ("min_size()", "Return the [Maximal>Minimal] size."),
        ("max_size()", "Return the [Minimal>Maximal] size."),
    ),
    "learnt pair, with its article": python(
        ("add_apple()", "Add [a>an] [pear>apple]."), ("add_pear()", "Add [an>a] [apple>pear].")
    ),
    "opening verb": header(
        ("GetLabel()", "[Sets>Gets] the caption."), ("SetLabel(int x)", "[Gets>Sets] the caption.")
    ),
    "directions, one summary holding both": python(
        ("move_from_disk()", "[Move a page to disk>Move a page from the disk to memory]."),
        ("move_to_disk()", "[Move a page from the disk to memory>Move a page to disk]."),
    ),
    "unlike summaries": python(
        ("open_port()", "[Close the port and flush it.>Open a port, or raise.]"),
        ("close_port()", "[Open a port, or raise.>Close the port and flush it.]"),
    ),
    "summaries of several lines": (
        "/// [Push the page to disk\n/// at once.>Pull a page from disk.]\nint CopyFromDisk();\n"
        "/// [Pull a page from disk.>Push the page to disk\n/// at once.]\nint CopyToDisk();\n"
    ),
    "classes": (
        'class LeftPane:\n    """The [right>left] pane."""\n\n\n'
        'class RightPane:\n    """The [left>right] pane."""\n'
    ),
    "parameters": python(
        (
            "clamp(x_min, x_max)",
            described("Clamp.", x_min="[Maximum>Minimum] x.", x_max="[Minimum>Maximum] x."),
        )
    ),
}

UNSAFE = {
    "listed pair in capitals": python(
        ("on_cpu()", "Run on the CPU."), ("on_gpu()", "Run on the [CPU>GPU].")
    ),
    "learnt pair in the plural": python(
        ("count_city()", "Count the [boxes>cities]."), ("count_box()", "Count the boxes.")
    ),
    "participle": header(
        ("Read(int n)", "Fetch.\n \\return the bytes read"),
        ("Write(int n)", "Emit.\n \\return the bytes [read>written]"),
    ),
    "participle of a learnt pair": header(
        ("Rotate(int id)", "Rotate a shape.\n \\param id The shape to be rotated."),
        ("Flip(int id)", "Flip a shape.\n \\param id The shape to be [rotated>flipped]."),
    ),
    "parameter and the next": header(
        ("At(int pos_x, int pos_y)", "\\param pos_x the X value\n \\param pos_y the [X>Y] value")
    ),
    "direction in a description": header(
        ("SendToHub(int a)", "Upload.\n \\param a The array sent to hub"),
        ("SendFromHub(int a)", "Download.\n \\param a The array sent [to>from] hub"),
    ),
    "both directions turn": python(
        ("copy_to_disk()", "Copy to disk from memory."),
        ("copy_from_disk()", "Copy [to>from] disk [from>to] memory."),
    ),
    "swapped descriptions": python(
        ("copy_from_hub(a)", described("Copy from hub.", a="What is copied [to>from] hub.")),
        ("copy_to_hub(a)", described("Copy to hub.", a="What is copied [from>to] hub.")),
    ),
    "swapped parameters of one word": python(
        ("fit(gain, bias)", described("Fit.", gain="The [bias>gain].", bias="The [gain>bias]."))
    ),
    "swap that the code agrees with": python(
        ("min_size()", "The [maximum>minimum] size.", "return max(SIZES)"),
        ("max_size()", "The [minimum>maximum] size.", "return min(SIZES)"),
    ),
    "swap that leaves the word in the result": python(
        ("get_min()", "Get the [maximum>minimum].\n\n    :return: The largest item.\n    "),
        ("get_max()", "Get the [minimum>maximum].\n\n    :return: One item.\n    "),
    ),
    "the value of a result": header(
        ("getMin()", "Get the minimum.\n \\return The minimum value."),
        ("getMax()", "Get the maximum.\n \\return The [minimum>maximum] value."),
    ),
    "one axis for two turns": header(
        (
            "Turn(int rot_x, int rot_y)",
            "\\param rot_x About the x axis\n \\param rot_y About the [x>y] axis",
        )
    ),
    "one sentence for a family": python(
        ("Tanh()", "Converter for Tanh."),
        ("SoftSign()", "Converter for SoftSign."),
        ("HardSwish()", "Converter for [SoftSign>HardSwish]."),
    ),
    "quoted name": python(
        ("cut_rows(x)", described("Drop rows.", x="The table given to `cut_rows`.")),
        ("cut_tags(x)", described("Drop tags.", x="The table given to `cut_[rows>tags]`.")),
    ),
    "the summary's own noun": python(
        ("sum(axis)", described("Sum of the items.", axis="Where the sum is taken.")),
        (
            "prod(axis)",
            described("Product of the items.", axis="Where the [sum>product] is taken."),
        ),
    ),
    "a word of a name, in prose": header(
        ("AddRGBLayer(int a)", "Add an RGB layer.\n \\param a the pixels, in RGB"),
        ("AddGrayLayer(int a)", "Add a gray layer.\n \\param a the pixels, in [RGB>gray]"),
    ),
    "part of a constant": python(
        ("get_text()", "Read a KIND_TEXT value.", "return KIND_TEXT"),
        ("get_image()", "Read a KIND_IMAGE value.", "return KIND_IMAGE"),
        ("get_sound()", "Read a KIND_[IMAGE>SOUND] value.", "return KIND_SOUND"),
    ),
    "no copy": python(("blur_3d()", "Apply a blur [2D>3D] filter.")),
    "no copy, in a parameter": python(
        ("scale(input_rate)", described("Scale.", input_rate="The [output>input] rate."))
    ),
}

# Each is the name of its doubt, and a source in which the fix replaces a whole sentence.
CHOICES = {
    "the word stays in a later paragraph": (
        "still-stated",
        python(
            (
                "encode()",
                "Encode a frame.\n\n    Tiles keep the cost of encoding low and even.\n    ",
            ),
            (
                "decode()",
                "[Encode a frame.>Decode a frame.]\n\n    Tiles keep the cost of encoding low and even.\n",
            ),
        ),
    ),
    "another quality": (
        "says-more",
        python(
            ("draw_box(p)", described("Draw a box.", p="Top corner of the box.")),
            (
                "draw_disk(p)",
                described("Draw a disk.", p="[Top corner of the box.>Top corner of the disk.]"),
            ),
        ),
    ),
    "a definition, over two lines": (
        "says-more",
        "/// A sparse grid is\n/// mostly empty.\nint sparse_grid();\n"
        "/// [A sparse grid is\n/// mostly empty.>A dense grid is\n/// mostly empty.]\n"
        "int dense_grid();\n",
    ),
    "a swap with unlike endings": (
        "says-more",
        header(
            ("MinGap()", "[The max gap of any two rows>The min gap of any two rows]"),
            ("MaxGap()", "[The min gap of any two rows, or 0>The max gap of any two rows, or 0]"),
        ),
    ),
    "a noun in -ing": (
        "wording",
        header(
            ("begin()", "Go to the beginning"), ("end()", "[Go to the beginning>Go to the ending]")
        ),
    ),
    "a verb with its own preposition": (
        "wording",
        header(
            ("AddKey()", "Add it to the set"),
            ("RemoveKey()", "[Add it to the set>Remove it to the set]"),
        ),
    ),
    "a preposition left at the end": (
        "wording",
        header(
            ("AddKey()", "The ring to add keys to"),
            ("RemoveKey()", "[The ring to add keys to>The ring to remove keys to]"),
        ),
    ),
    "a word that is part of a phrase": (
        "in-a-phrase",
        python(
            ("fill_from_rows()", "Fill it from a heap of rows."),
            ("fill_from_sheet()", "[Fill it from a heap of rows.>Fill it from a heap of sheets.]"),
        ),
    ),
    "one of a list": (
        "in-a-phrase",
        python(
            ("use_nchw()", "Takes nchw/ncw."), ("use_nhwc()", "[Takes nchw/ncw.>Takes nhwc/ncw.]")
        ),
    ),
    "a verb of the name for a noun": (
        "in-a-phrase",
        python(
            ("digest()", "Give a digest of it."),
            ("send()", "[Give a digest of it.>Give a send of it.]"),
        ),
    ),
    "a counterpart in a later sentence": (
        "aside",
        python(
            ("parse_response()", "Parse it. Errors go in the response."),
            ("parse_request()", "Parse it. [Errors go in the response.>Errors go in the request.]"),
        ),
    ),
    "a counterpart in a sentence that a third shares": (
        "aside",
        python(
            ("blur()", "Blur a given input."),
            ("blur_input()", "Blur a given input."),
            ("blur_output()", "[Blur a given input.>Blur a given output.]"),
        ),
    ),
    "a guessed spelling": (
        "wording",
        python(
            ("has_pillow()", "Look for Pillow."),
            ("has_lxml()", "[Look for Pillow.>Look for Lxml.]"),
        ),
    ),
    "a name that is no noun": (
        "wording",
        python(
            ("spectrum(x)", described("Power by spectrum.", x="Where the spectrum is.")),
            (
                "burg(x)",
                described("Power by Burg's way.", x="[Where the spectrum is.>Where the burg is.]"),
            ),
        ),
    ),
}

CHOICES |= {
    f"the rest tells of {first}": (
        doubt,
        python((f"{first}()", text), (f"{second}()", f"[{text}>{text.replace(old, new)}]")),
    )
    for doubt, first, second, text, old, new in (
        ("says-more", "enable", "disable", "Enable it so that it runs.", "Enable", "Disable"),
        ("says-more", "start", "stop", "Start it and listen for calls.", "Start", "Stop"),
        ("says-more", "lock", "unlock", "Lock it, making it safe.", "Lock", "Unlock"),
        ("says-more", "head", "tail", "The head (index 0) of it.", "head", "tail"),
        ("wording", "show", "hide", "Show it to the user.", "Show", "Hide"),
        ("wording", "connect", "disconnect", "Connect with it.", "Connect", "Disconnect"),
        ("reference", "left_gap", "right_gap", "Distance from the left.", "left", "right"),
    )
}
CHOICES |= {
    f"the rest tells of {first}": (
        "says-more",
        header(
            (
                f"f(int {first}, int {second})",
                f"\\param {first} {text}\n \\param {second} [{text}>{text.replace(first, second)}]",
            )
        ),
    )
    for first, second, text in (
        ("min", "max", "The min; smaller values are raised."),
        ("source", "target", "The source to read from."),
    )
}
CHOICES |= {
    f"a swap of words that are not the name's: {text}": (
        "in-a-phrase",
        python(
            ("turn_left()", f"[{text.format('right')}>{text.format('left')}]"),
            ("turn_right()", f"[{text.format('left')}>{text.format('right')}]"),
        ),
    )
    for text in ("Turn the {} child up.", "Turn, keeping the {}.", "Turn so it is {} aligned.")
}

RIGHT = {
    "a shared origin": header(
        (
            "f(int start, int end)",
            "\\param start Offset from the start\n \\param end Offset from the start",
        )
    ),
    "each from the other's axis": header(
        (
            "f(int x, int y)",
            "\\param x Distance from the y axis\n \\param y Distance from the x axis",
        )
    ),
    "each about the other's axis": python(
        ("flip_x()", "Flip about the y axis."), ("flip_y()", "Flip about the x axis.")
    ),
    "a parameter holds what the sibling made": python(
        ("encode(buf)", "Encode data.\n\n    :param buf: Raw.\n    :return: Encoded data.\n    "),
        ("decode(buf)", "Decode data.\n\n    :param buf: Encoded data.\n    :return: Raw.\n    "),
    ),
    "a getter that fills its arguments": python(("get_options(argv, into)", "Set the options.")),
    "abbreviation": python(("maximum()", "Find the maximum."), ("amax()", "Find the maximum.")),
    "synonym": python(("remainder()", "Give the remainder."), ("mod()", "Give the remainder.")),
    "alias": python(
        ("centroid()", "Find the centroid."), ("middle()", "Find the centroid.", "centroid()")
    ),
    "a pair with a slash": python(
        ("add_in_edge()", "Clear the in/out edges."), ("add_out_edge()", "Clear the in/out edges.")
    ),
    "both words": python(
        ("get_min()", "The minimum or the maximum."), ("get_max()", "The minimum or the maximum.")
    ),
    "operands": python(
        ("left_shift(a, b)", described("Shift.", a="Left operand.", b="Right operand.")),
        ("right_shift(a, b)", described("Shift.", a="Left operand.", b="Right operand.")),
    ),
    "each other's inverse": python(
        ("encode()", "The inverse of decode."), ("decode()", "The inverse of encode.")
    ),
    "what is kept": python(("drop_first()", "Keep the last."), ("drop_last()", "Keep the first.")),
    "what it is looked up by": python(
        ("find_key()", "Look it up by value."), ("find_value()", "Look it up by key.")
    ),
    "a bound": python(("min_size()", "Must not exceed the maximum size.")),
    "a starting value": python(
        ("max(start)", described("Reduce.", start="The minimum result.")),
        ("min(start)", described("Reduce.", start="The maximum result.")),
    ),
    "set as plain English": header(
        ("setRadius(int r)", "Used if no frame is set."),
        ("getRadius()", "Used if no frame is set."),
    ),
    "the word of a parameter": python(
        ("node_cost(node)", "The cost of leaving a node."),
        ("edge_cost(node)", "The cost of leaving a node."),
    ),
    "a parameter with no copy": python(("max_rounds(n)", described("Go.", n="Minimal rounds."))),
    "a subscripted example": python(
        ("adj()", "The neighbours.\n\n    Try G.adj first. So `G.adj[3][2] = 1` sets a weight."),
        ("pred()", "The predecessors.\n\n    Try G.adj first. So `G.adj[3][2] = 1` sets a weight."),
    ),
    "the topic of a family": python(
        *((f"{x}_check()", "Helper of the inline pass.") for x in ("inline", "alias", "escape"))
    ),
    "the next parameter has the own word in that place": python(
        ("draw_circle(r)", described("Draw one circle.", r="Radius of the circle.")),
        (
            "draw_arc(r, turn)",
            described("Draw one arc.", r="Radius of the circle.", turn="Angle of the arc."),
        ),
    ),
    "the next parameter has the listed word in that place": python(
        ("on_forward(x)", described("Hook.", x="Input of the forward pass.")),
        (
            "on_backward(x, g)",
            described("Hook.", x="Input of the forward pass.", g="Slope of the backward pass."),
        ),
    ),
    "a model of a kind of device": python(
        ("to_cpu()", "Copy the values to CPU."), ("to_xeon()", "Copy the values to CPU.")
    ),
    "a link": python(
        ("get_alpha()", "See https://example.com/#alpha"),
        ("get_omega()", "See https://example.com/#alpha"),
    ),
    "a term of the description's own": python(
        ("in_links(net)", described("List the links.", net="The input network.")),
        ("out_links(net)", described("List the links.", net="The input network.")),
    ),
    "a term that ends in the word": python(
        ("peak_frequency(fs)", described("Find the peak frequency.", fs="Sampling frequency.")),
        ("peak_power(fs)", described("Find the peak power.", fs="Sampling frequency.")),
    ),
    "a word that the doc uses itself": python(
        ("encode(c)", described("Turn to bytes.", c="Where to encode.")),
        ("decode(c)", described("Parse what we encode.", c="Where to encode.")),
    ),
    "fields of sibling classes": (
        "/// Down.\nstruct PenPressed {\n  bool tip; ///< Is the pen pressed?\n};\n"
        "/// Up.\nstruct PenLifted {\n  bool tip; ///< Is the pen pressed?\n};\n"
    ),
    "the other quantity stays": header(
        ("setMass(int x)", "The speed is constant."), ("setSpeed(int x)", "The mass is constant.")
    ),
    "an operator": header(
        ("append(int s)", "Grow.\n \\param s The string to append."),
        ("insert(int s)", "Grow.\n \\param s The string to insert."),
        ("operator+=(int s)", "Grow.\n \\param s The string to append."),
    ),
    "one comment for several names": "/// The place of buf_end.\nint buf_start, buf_end;\n",
    "half of a compound": python(
        ("count_edge()", "Count each half-edge."), ("count_face()", "Count each half-edge.")
    ),
    "a counterpart by name": python(("remove_hook()", "Undo `add_hook`.")),
}


def write(sandbox, source):
    name = "lib.h" if source.startswith("/") else "lib.py"
    sandbox.write({name: EDIT.sub(r"\1", source)})
    return name


@pytest.mark.parametrize(
    ("source", "grade"),
    [
        pytest.param(source, grade, id=name)
        for table, grade in ((SAFE, Safety.SAFE), (UNSAFE, Safety.UNSAFE))
        for name, source in table.items()
    ],
)
def test_is_mended(sandbox, source, grade):
    name = write(sandbox, source)
    [finding] = sandbox.findings(**ONLY)
    [fix] = finding.fixes
    is_choice = fix.basis in (
        "parallel-summaries",
        "stray-opposite",
        "quoted-name",
        "swapped-words",
    )
    assert fix.safety is (Safety.CHOICE if is_choice else grade)
    sandbox.write({name: splice(sandbox.read(name), fix.edits).encode()})
    assert sandbox.read(name) == EDIT.sub(r"\2", source)
    assert sandbox.findings(**ONLY) == []


@pytest.mark.parametrize(("doubt", "source"), CHOICES.values(), ids=CHOICES)
def test_a_doubtful_fix_is_a_choice_that_writes_whole_sentences(sandbox, doubt, source):
    name = write(sandbox, source)
    before = sandbox.read(name)
    (finding,) = sandbox.findings(**ONLY)
    (fix,) = finding.fixes
    assert (fix.safety, {each.name for each in fix.doubts}) == (Safety.CHOICE, {doubt})
    assert [(before[e.span.start : e.span.end], e.text) for e in fix.edits] == EDIT.findall(source)
    sandbox.apply(unsafe=True, **ONLY)
    assert sandbox.read(name) == before


@pytest.mark.parametrize(
    ("example", "basis"),
    [
        ("listed pair", "swapped-summaries"),
        ("parameters", "swapped-parameters"),
        ("swapped descriptions", "swapped-words"),
        ("parameter and the next", "next-parameter"),
        ("listed pair in capitals", "opposite"),
        ("no copy", "stray-opposite"),
        ("one sentence for a family", "family-sentence"),
        ("quoted name", "quoted-name"),
        ("learnt pair in the plural", "same-summary"),
        ("participle of a learnt pair", "parallel-summaries"),
    ],
)
def test_a_fix_names_its_basis(sandbox, example, basis):
    write(sandbox, (SAFE | UNSAFE)[example])
    (finding,) = sandbox.findings(**ONLY)
    assert (finding.fixes[0].basis, finding.certain) == (basis, example in SAFE)


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_is_left_alone(sandbox, source):
    write(sandbox, source)
    assert sandbox.findings(**ONLY) == []


def test_a_method_with_the_word_of_a_sibling_class_is_a_choice(sandbox):
    method = '    def make(self):\n        """Build a day clock."""\n'
    write(sandbox, f"class DayClock:\n{method}class NightClock:\n{method}")
    ((fix,),) = [finding.fixes for finding in sandbox.findings(**ONLY)]
    assert (fix.basis, fix.safety, fix.doubts) == ("sibling-class", Safety.CHOICE, ())
    assert [edit.text for edit in fix.edits] == ["Build a night clock."]


def test_a_summary_moves_between_comment_styles_on_one_line(sandbox):
    before = """
        /// Push the page
        /// to disk.
        int CopyFromDisk();
        /** Pull a page from disk. */
        int CopyToDisk();
        """
    after = """
        /// Pull a page from disk.
        int CopyFromDisk();
        /** Push the page to disk. */
        int CopyToDisk();
        """
    sandbox.write({"lib.h": before}).apply(**ONLY)
    assert sandbox.read("lib.h") == textwrap.dedent(after).removeprefix("\n")


def test_a_paste_points_at_its_original(sandbox):
    write(sandbox, UNSAFE["listed pair in capitals"])
    (finding,) = sandbox.findings(**ONLY)
    text = sandbox.read("lib.py")
    assert finding.symbol == "on_gpu"
    assert (
        finding.message == 'the summary of `on_gpu` says "CPU" where the name `on_gpu` says "gpu"'
    )
    assert [text[e.span.start : e.span.end] for e in finding.evidence] == [
        "on_gpu",
        "Run on the CPU.",
    ]


def test_text_beyond_ascii_keeps_its_place(sandbox):
    source = python(
        ("min_größe()", "İ"),
        ("col_min()", "Größe → the minimum."),
        ("col_max()", "Größe → the [minimum>maximum]."),
    )
    write(sandbox, source)
    sandbox.apply(unsafe=True, **ONLY)
    assert sandbox.read("lib.py") == EDIT.sub(r"\2", source)


def test_the_summary_of_a_test_is_left_to_review(sandbox):
    source = 'def {0}_circle():\n    """Draw a circle."""\n\ndef {0}_square():\n    """Draw a circle."""\n'
    for prefix, doubts in (("draw", []), ("test", ["test"])):
        [finding] = sandbox.write({"a.py": source.format(prefix)}).findings(**ONLY)
        assert [doubt.name for doubt in finding.fixes[0].doubts] == doubts


@pytest.mark.parametrize(("body", "doubts"), [("pass", []), ("make_room(name)", ["code-agrees"])])
def test_a_description_may_be_true_of_what_the_code_uses(sandbox, body, doubts):
    source = python(
        ("make_room(name)", described("Make a room.", name="The name of the room.")),
        ("make_shed(name)", described("Make a shed.", name="The name of the shed.")),
        ("make_hall(name)", described("Make a hall.", name="The name of the room."), body),
    )
    [finding] = sandbox.write({"a.py": source}).findings(**ONLY)
    assert [doubt.name for doubt in finding.fixes[0].doubts] == doubts


@pytest.mark.parametrize(("lead", "doubts"), [("Bytes to copy", []), ("The path", ["wording"])])
def test_a_path_leads_to_a_place_whichever_way_the_data_goes(sandbox, lead, doubts):
    doc = described("Copy.", a=f"{lead} to disk.")
    source = python(("copy_to_disk(a)", doc), ("copy_from_disk(a)", doc))
    [finding] = sandbox.write({"a.py": source}).findings(**ONLY)
    assert [doubt.name for doubt in finding.fixes[0].doubts] == doubts


@pytest.mark.parametrize(("verb", "doubts"), [("drop", []), ("holds", ["wording"])])
def test_only_a_bare_verb_can_follow_to(sandbox, verb, doubts):
    verbs = (("add", "add"), ("stack", "stack"), (verb, "add"))
    source = python(
        *(
            (f"{own}_pot(pot)", described(f"We {own} it.", pot=f"The pot to {said}"))
            for own, said in verbs
        )
    )
    [finding] = sandbox.write({"a.py": source}).findings(**ONLY)
    assert [doubt.name for doubt in finding.fixes[0].doubts] == doubts


@pytest.mark.parametrize(("suffix", "count"), [("", 1), (".h", 0)])
def test_the_name_of_a_file_is_no_pasted_word(sandbox, suffix, count):
    pairs = (("Mesh", "mesh"), ("Light", "light"), ("Bone", "mesh"))
    source = "".join(
        f"/// Reads all the data for {word}{suffix} from disk.\nvoid Load{name}();\n"
        for name, word in pairs
    )
    assert len(sandbox.write({"a.h": source}).findings(**ONLY)) == count


@pytest.mark.parametrize("tag", ["@component pump_init", "[pump_init]"])
def test_a_tag_is_no_summary(sandbox, tag):
    header = "".join(f"/** {tag} */\nvoid pump_{verb}(void);\n" for verb in ("init", "drain"))
    assert sandbox.write({"pump.h": header}).findings(**ONLY) == []


@pytest.mark.parametrize(("prefix", "is_swap"), [("on_", False), ("", True)])
def test_a_handler_may_do_the_opposite_of_its_event(sandbox, prefix, is_swap):
    code = python((f"{prefix}start()", "Stop the timer."), (f"{prefix}stop()", "Start the timer."))
    assert bool(sandbox.write({"m.py": code}).findings(**ONLY)) == is_swap


@pytest.mark.parametrize(("prefix", "doubts"), [("draw", []), ("test", ["test"])])
def test_a_sentence_of_a_family_of_tests_is_left_to_review(sandbox, prefix, doubts):
    shapes = {"circle": "circle", "arrow": "arrow", "square": "circle"}
    source = python(*((f"{prefix}_{a}()", f"Draw the {b} on paper.") for a, b in shapes.items()))
    [finding] = sandbox.write({"a.py": source}).findings(**ONLY)
    assert finding.fixes[0].basis == "family-sentence"
    assert [doubt.name for doubt in finding.fixes[0].doubts] == doubts


@pytest.mark.parametrize(("verb", "doubts"), [("Set", []), ("Gets", ["says-more"])])
def test_a_setter_that_says_get_needs_more_than_its_noun(sandbox, verb, doubts):
    doc = f"{verb} the error of a bin."
    source = header(("setBinContent(int bin)", doc), ("setBinError(int bin)", doc))
    findings = sandbox.write({"a.h": source}).findings(**ONLY)
    [fix] = [each.fixes[0] for each in findings if '"content"' in each.message]
    assert [doubt.name for doubt in fix.doubts] == doubts


@pytest.mark.parametrize(("text", "count"), [("Set to the error, if any.", 0), ("Set this.", 1)])
def test_a_getter_may_set_a_parameter(sandbox, text, count):
    source = header(
        ("set_option(int a, int& ec)", f"Set an option.\n\\param ec {text}"),
        ("get_option(int a, int& ec)", f"Get an option.\n\\param ec {text}"),
    )
    assert len(sandbox.write({"a.h": source}).findings(**ONLY)) == count
