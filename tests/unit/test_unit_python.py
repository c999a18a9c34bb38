"""Following a Python value to what fixes its unit."""

import textwrap

import pytest

IMPORTS = """
import asyncio, functools, hashlib, math, os, queue, socket, subprocess, threading, time
import numpy as np
from datetime import timedelta
"""
SAFE, UNSAFE = "safe", "unsafe"


def function(body, name="pause", description="The length of the pause.", signature=None):
    head = (
        f'def f({signature or name}):\n    """Do it.\n\n    :param {name}: {description}\n    """\n'
    )
    return IMPORTS + head + textwrap.indent(body, "    ") + "\n"


def outcome(sandbox, files, *paths):
    """Give the grade and the new text of each fix."""
    files = {"m.py": files} if isinstance(files, str) else files
    findings = sandbox.write(files).findings(*paths, select=("unit",))
    return [(f.grade, f.fixes[0].edits[0].text.strip(" ,()").removeprefix("in ")) for f in findings]


@pytest.mark.parametrize(
    ("body", "unit"),
    [
        ("time.sleep(pause)", "seconds"),
        ("time.sleep(pause * 60)", "minutes"),
        ("time.sleep(pause * 60 * 60)", "hours"),
        ("time.sleep(1e-6 * pause)", "microseconds"),
        ("time.sleep(pause / 10**9)", "nanoseconds"),
        ("left = float(pause)\nleft /= 1000\ntime.sleep(max(left, 0))", "milliseconds"),
        ("if pause is not None:\n    pause = pause / 1000\ntime.sleep(pause)", "milliseconds"),
        ("a, b = 1, pause\ntime.sleep(b or 5)", "seconds"),
        ("timedelta(milliseconds=pause)", "milliseconds"),
        ("timedelta(pause)", "days"),
        ("subprocess.run(['x'], timeout=pause)", "seconds"),
        ("done = threading.Event()\ndone.wait(pause)", "seconds"),
        ("queue.Queue().get(True, pause)", "seconds"),
        ("with socket.socket() as s:\n    s.settimeout(pause)", "seconds"),
        ("end = time.monotonic() + pause", "seconds"),
        ("t = time.time()\nwhile (time.time() - t) * 1000 < pause:\n    pass", "milliseconds"),
        ("threading.Thread(args=(pause,), target=time.sleep).start()", "seconds"),
        ("functools.partial(time.sleep, pause)()", "seconds"),
        ("def secs(n):\n    return n / 1000\ntime.sleep(secs(pause))", "milliseconds"),
        ("for _ in range(5):\n    time.sleep(pause / 1000)", "milliseconds"),
        ("while busy():\n    time.sleep(pause)", "seconds"),
        ("if not isinstance(pause, timedelta):\n    pause = timedelta(seconds=pause)", "seconds"),
        ("def later():\n    time.sleep(pause)\nreturn later", "seconds"),
    ],
)
def test_a_proven_flow_is_safe(sandbox, body, unit):
    assert outcome(sandbox, function(body)) == [(SAFE, unit)]


@pytest.mark.parametrize(
    "body",
    [
        "time.sleep(pause * rate)",
        "time.sleep(1 / pause)",
        "time.sleep(pause / 7)",
        "time.sleep(pause)\ntime.sleep(pause / 1000)",
        "if slow:\n    pause /= 1000\ntime.sleep(pause)",
        "if isinstance(pause, str):\n    pause = parse(pause)\ntime.sleep(pause)",
        "def secs(n):\n    return n / 1000\nif ms:\n    pause = secs(pause)\ntime.sleep(pause)",
        "for _ in range(1000):\n    time.sleep(pause / 1000)",
        "steps = 60\nfor _ in range(0, steps):\n    time.sleep(pause)",
        "pause = 3\ntime.sleep(pause)",
        "for pause in (1, 2):\n    time.sleep(pause)",
        "[time.sleep(pause) for pause in (1, 2)]",
        "return lambda pause: time.sleep(pause)",
        "time = Robot()\ntime.sleep(pause)",
        "time.sleep(convert(pause))",
        "robot.wait(pause)",
        "', '.join(pause)",
        "queue.Queue().get(*flags, pause)",
        "math.sin(pause)",
        "f(pause)",
        "import sched\nsched.scheduler(ticks, idle).enter(pause, 1, job)",
    ],
)
def test_anything_less_is_silent(sandbox, body):
    assert outcome(sandbox, function(body)) == []


@pytest.mark.parametrize(
    ("name", "description", "body", "expected"),
    [
        ("a", "The tilt angle.", "np.cos(a)", [(SAFE, "radians")]),
        ("a", "The tilt angle.", "math.cos(a * math.pi / 180)", [(SAFE, "degrees")]),
        ("a", "The tilt angle, from 0 to pi.", "np.cos(a)", []),
        ("a", "The tilt angle, from 0 to 90.", "np.cos(np.deg2rad(a))", []),
        ("a", "The tilt angle, from 0 to 90.", "np.cos(a)", [(SAFE, "radians")]),
        ("phi", "The mixing angle.", "np.cos(phi)", [(SAFE, "radians")]),
        ("phi", "The mixing angle.", "np.cos(phi) + 1j", []),
        ("phi", "The mixing angle.", "np.cos(phi * math.pi / 180) + 1j", [(SAFE, "degrees")]),
        ("tilt", "The tilt angle.", "np.cos(tilt) + 1j", [(SAFE, "radians")]),
        ("a", "The tilt angle.", "math.cos(a / 2)", [(UNSAFE, "radians")]),
        ("a", "The tilt angle.", "return math.acos(x) < a", [(SAFE, "radians")]),
        ("a", "The tilt angle.", "return a % 360", [("choice", "degrees")]),
        ("a", "The tilt angle.", "if flag:\n    a = np.deg2rad(a)\nnp.cos(a)", []),
        ("a", "The angle in radians.", "if flag:\n    a = math.radians(a)\nnp.cos(a)", []),
        ("a", "The tilt angle.", "turn(math.radians(a) if flag else a)", []),
        ("a", "The tilt angle.", "if a:\n    a = math.radians(a)", [(SAFE, "degrees")]),
        ("a", "The tilt angle.", "if flag:\n    turn(math.radians(a))", [(SAFE, "degrees")]),
        ("t", "Time between tries.", "for _ in range(60): time.sleep(t)", [(SAFE, "seconds")]),
        ("t", "Time between tries.", "for _ in range(1000): time.sleep(t / 1000)", []),
        ("t", "Total time in seconds.", "for _ in range(1000): time.sleep(t / 1000)", []),
        ("deadline", "A clock value.", "deadline - time.time()", []),
        ("x", "The input value.", "math.cos(x)", []),
        ("n", "The size of the key.", "os.urandom(n)", [(SAFE, "bytes")]),
        ("n", "The size of the key.", "os.urandom(n // 8)", [(SAFE, "bits")]),
        ("n", "The size of the chunk.", "os.read(0, n * 1024)", [(SAFE, "KiB")]),
        ("n", "The size of the chunk.", "os.read(0, n << 20)", [(SAFE, "MiB")]),
        ("n", "The size of the key.", "os.urandom(n * 2)", []),
        ("t", "The time when it began.", "time.time() - t", [(UNSAFE, "seconds")]),
        ("t", "The start time.", "time.time() - t", [(UNSAFE, "seconds")]),
        (
            "t",
            "Field storing the time at which it began.",
            "time.time() - t",
            [(UNSAFE, "seconds")],
        ),
        ("a", "The tilt angle in radiasn.", "np.cos(a)", []),
        ("n", "The number of tries.", "time.sleep(n)", []),
        ("n", "The timeout.", "poll(timeout_ms=n * 1000)", [(UNSAFE, "seconds")]),
        ("wait_ms", "The timeout.", "poll(timeout_ms=wait_ms)", []),
        ("nbytes", "The size of the key.", "os.urandom(nbytes)", []),
    ],
)
def test_other_evidence(sandbox, name, description, body, expected):
    assert outcome(sandbox, function(body, name, description)) == expected


@pytest.mark.parametrize(
    ("signature", "body", "expected"),
    [
        ("a=np.deg2rad(90)", "pass", [(SAFE, "radians")]),
        ("a: float | None", "math.sin(a)", [(SAFE, "radians")]),
        ("a: Angle", "math.sin(a)", []),
        ("a, degrees=False", "math.sin(a)", []),
    ],
)
def test_the_signature(sandbox, signature, body, expected):
    assert outcome(sandbox, function(body, "a", "The tilt angle.", signature)) == expected


@pytest.mark.parametrize(
    ("call", "found"),
    [
        ("rest(1, pause)", True),
        ("rest(gap=pause, times=1)", True),
        ("rest(pause, 1)", False),
        ("pool.submit(rest, 1, pause)", True),
        ("threading.Thread(target=rest, kwargs={'gap': pause})", True),
        ("given = (1, pause)\nthreading.Thread(target=rest, args=given)", True),
        ("pool.starmap(nap, [(n, pause) for n in range(3)])", True),
        ("workers.apply_async(rest, (1, pause))", True),
        ("workers.apply_async(rest, args=(pause, 1))", False),
        ("with Pool() as p:\n    p.apply(rest, args=(1, pause))", True),
        ("table.apply(rest, args=(1, pause))", False),
        ("solve(rest, args=(1, pause))", False),
    ],
)
def test_a_helper_in_another_module(sandbox, call, found):
    helpers = """
        from time import sleep
        def rest(times, gap):
            sleep(gap)
        def nap(times, pause):
            sleep(pause)
    """
    files = {"p/__init__.py": "", "p/h.py": helpers}
    files["p/m.py"] = "from .h import nap, rest" + function(call)
    assert outcome(sandbox, files, "p/m.py") == [(SAFE, "seconds")] * found


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("tests/a.py", 0),
        ("unit-tests/a.py", 0),
        ("UnitTests/a.py", 0),
        ("p/test_support/a.py", 0),
        ("testsuite/a.py", 0),
        ("contest/a.py", 1),
        ("p/testing/a.py", 1),
        ("rank_test_tools/a.py", 1),
    ],
)
def test_a_helper_of_tests_needs_no_unit(sandbox, path, count):
    assert len(outcome(sandbox, {path: function("time.sleep(pause)")})) == count


@pytest.mark.parametrize(("name", "grade"), [("_f", UNSAFE), ("__call__", SAFE)])
def test_a_private_function_may_do_without_the_unit(sandbox, name, grade):
    code = function("time.sleep(pause)").replace("def f(", f"def {name}(")
    assert outcome(sandbox, code) == [(grade, "seconds")]


def test_attributes_and_base_classes(sandbox):
    code = '''
        import threading
        class Base:
            def __init__(self, gap):
                self._gap = gap
                self._gap /= 1000
                self._stop = threading.Event()
            def run(self):
                self._stop.wait(self._gap)
        class Poller(Base):
            """Polls.

            Args:
                interval (int): The time between polls.
            """
            def __init__(self, interval):
                super().__init__(interval)
    '''
    assert outcome(sandbox, code) == [(SAFE, "milliseconds")]


@pytest.mark.parametrize(
    ("stored", "given", "unit"),
    [("", "", "seconds"), ("/ 1000", "", "milliseconds"), ("/ 1000", "* 1000", "seconds")],
)
def test_a_property(sandbox, stored, given, unit):
    code = f'''
        import time
        class Poller:
            def __init__(self, gap):
                """:param gap: The time between polls."""
                self.gap = gap
            @property
            def gap(self):
                return self._gap {given}
            @gap.setter
            def gap(self, value):
                self._gap = value {stored}
            def run(self):
                time.sleep(self.gap)
    '''
    assert outcome(sandbox, code) == [(SAFE, unit)]


def test_an_override_elsewhere_is_likely(sandbox):
    base = '''
        class Link:
            def close(self, linger):
                """Close.

                :param linger: The time to wait.
                """
                raise NotImplementedError
    '''
    derived = """
        import time, base
        class Wire(base.Link):
            def close(self, linger):
                time.sleep(linger)
    """
    assert outcome(sandbox, {"base.py": base, "wire.py": derived}) == [(UNSAFE, "seconds")]


@pytest.mark.parametrize(
    ("description", "body", "expected"),
    [
        ("The length of one pause.", "native(pause)", [SAFE, SAFE]),
        ("The length of one pause.", "native(pause / 1000)", [SAFE]),
        ("The length of another pause.", "native(pause)", [SAFE]),
    ],
)
def test_the_same_parameter_next_door(sandbox, description, body, expected):
    code = function("time.sleep(pause)", description="The length of one pause.")
    code += function(body, description=description)
    assert [grade for grade, _ in outcome(sandbox, code)] == expected


def test_a_unit_documented_next_door_is_likely(sandbox):
    stated = function("native(pause)", description="The length of the pause (in ms).")
    assert outcome(sandbox, stated + function("other(pause)")) == [(UNSAFE, "ms")]


def test_a_contradiction_is_corrected_only_on_request(sandbox):
    description = "Digest size (in bits). The default is 16 bits."
    code = function("hashlib.blake2b(digest_size=n)", "n", description, "n=16")
    sandbox.write({"m.py": code}).apply(select=("unit",))
    assert description in sandbox.read("m.py")
    sandbox.apply(unsafe=True, select=("unit",))
    assert "Digest size (in bytes). The default is 16 bytes." in sandbox.read("m.py")


def test_a_project_adds_its_own_sinks(sandbox):
    files = {
        "docfix.toml": '[unit.sinks]\n"motor.dwell" = { 0 = "ms" }\n',
        "m.py": "import motor" + function("motor.dwell(x)", "x", "The length of the stop."),
    }
    assert outcome(sandbox, files) == [(SAFE, "milliseconds")]


def test_an_unknown_unit_in_the_settings_is_an_error(sandbox):
    sandbox.write({"docfix.toml": '[unit.sinks]\n"motor.dwell" = { 0 = "jiffies" }\n'})
    message = sandbox.run("check", status=2).stderr.decode()
    assert "docfix.toml" in message
    assert "unknown unit 'jiffies' for motor.dwell" in message


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [("gap", [(SAFE, "seconds")]), ("gap: Delay", []), ("gap, unit", []), ("other", [])],
)
def test_an_inherited_constructor(sandbox, parameters, expected):
    base = f"import time\nclass Base:\n    def __init__(self, {parameters}): time.sleep(gap)\n"
    derived = "import base\nclass Poller(base.Base):\n"
    derived += '    """Polls.\n\n    :param gap: The time to wait.\n    """\n'
    assert outcome(sandbox, {"base.py": base, "m.py": derived}) == expected


@pytest.mark.parametrize(
    "body",
    [
        "it = threading.Event()\nit = Robot()\nit.wait(pause)",
        "functools.partial(threading.Event.wait, done)(False, pause)",
    ],
)
def test_a_callee_that_is_not_evident_is_silent(sandbox, body):
    assert outcome(sandbox, function(body)) == []


def test_a_sink_is_known_by_the_variable_that_holds_it(sandbox):
    files = {
        "docfix.toml": '[unit.sinks]\n"motor.dwell" = { 0 = "ms" }\n',
        "motor.py": "import native\ndwell = native.hold\n",
        "m.py": "import motor" + function("motor.dwell(x)", "x", "The length of the stop."),
    }
    assert outcome(sandbox, files) == [(SAFE, "milliseconds")]


def graded(sandbox, code):
    (finding,) = sandbox.write({"m.py": code}).findings(select=("unit",))
    fix = finding.fixes[0]
    return fix.safety, fix.basis, [doubt.name for doubt in fix.doubts], finding.certain


@pytest.mark.parametrize(
    ("description", "body", "expected"),
    [
        ("The angle.", "math.sin(a)", (SAFE, "sink", [], True)),
        ("The angle.", "math.sin(a / 2)", (UNSAFE, "sink", ["scaled"], False)),
        ("The angle.", "geo.deg2rad(a)", (SAFE, "converter", [], True)),
        ("The angle in degrees.", "math.sin(a)", (UNSAFE, "contradicted", [], True)),
        (
            "The angle in degrees, up to 90.",
            "math.sin(a)",
            ("choice", "contradicted", ["still-stated"], True),
        ),
        ("The angle in degrees.", "a > math.pi", ("choice", "contradicted-by-hint", [], False)),
    ],
)
def test_bases_and_doubts(sandbox, description, body, expected):
    assert graded(sandbox, function(body, "a", description)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [("pause", (SAFE, "passed-on")), ("gap", ("choice", "documented-parameter"))],
)
def test_a_value_that_becomes_a_documented_one(sandbox, name, expected):
    inner = function("native()", name, "A rest, in seconds.").replace("def f", "def rest")
    assert graded(sandbox, inner + function("rest(pause)"))[:2] == expected


def test_a_long_description_with_a_unit_next_door_is_safe(sandbox):
    stated = function("native(pause)", description="The length of one pause in ms.")
    code = stated + function("other(pause)", description="The length of one pause.")
    assert graded(sandbox, code) == (SAFE, "same-description", [], False)


@pytest.mark.parametrize(
    ("description", "body", "expected"),
    [
        ("Tilt angle.", "math.cos(n)", [(SAFE, "radians"), ("choice", "radians")]),
        ("Wait time.", "time.sleep(n)", [(SAFE, "seconds"), (UNSAFE, "seconds")]),
    ],
)
def test_only_a_time_is_taken_from_a_namesake_that_does_not_state_it(
    sandbox, description, body, expected
):
    other = f'def g(n):\n    """Too.\n\n    :param n: {description}\n    """\n    use(n)\n'
    assert outcome(sandbox, function(body, "n", description) + other) == expected


@pytest.mark.parametrize(
    ("decorator", "more", "count"),
    [("", "", 1), ("@takes_degrees(0)\n", "", 0), ("", ", degree=False", 0)],
)
def test_a_callee_that_may_convert_proves_nothing(sandbox, decorator, more, count):
    code = function("turn(a)", "a", "The tilt angle.")
    code += f"def takes_degrees(at):\n    def mark(g):\n        return g\n    return mark\n{decorator}def turn(b{more}):\n    math.sin(b)\n"
    assert len(outcome(sandbox, code)) == count


@pytest.mark.parametrize(("said", "count"), [(" (years)", 0), ("", 1)])
def test_a_time_in_years_has_its_unit(sandbox, said, count):
    code = function("age_s = age", "age", f"The maximum age of a seedling{said}.")
    assert len(outcome(sandbox, code)) == count


@pytest.mark.parametrize(
    ("head", "count"),
    [("g(pause=10)", 2), ("g(pause=30000)", 1), ("rest_us(pause=30)", 1)],
)
def test_a_twin_may_count_in_another_unit(sandbox, head, count):
    said = "The length of the pause between tries."
    twin = f'def {head}:\n    """Do it.\n\n    :param pause: {said}\n    """\n    other(pause)\n'
    code = function("time.sleep(pause)", description=said, signature="pause=30") + twin
    assert len(outcome(sandbox, code)) == count


@pytest.mark.parametrize(("cut", "units"), [("", [(SAFE, "bytes")]), ("[:length]", [])])
def test_a_length_that_cuts_text_counts_characters(sandbox, cut, units):
    code = function(f"return os.urandom(length).hex(){cut}", "length", "The length of the salt.")
    assert outcome(sandbox, code) == units


@pytest.mark.parametrize(
    ("field", "count"),
    [
        ("= 1", 1),
        ("= attrs.field(converter=from_ms)", 0),
        ('= 1\n    @field_validator("pause")\n    def scale(cls, v): return v / 1000', 0),
    ],
)
def test_a_field_may_be_converted_on_its_way_in(sandbox, field, count):
    head = f'@dataclass\nclass A:\n    """:param pause: The length of the pause."""\n    pause: float {field}\n'
    code = f"import time\n{head}    def run(self): time.sleep(self.pause)\n"
    assert len(outcome(sandbox, code)) == count


@pytest.mark.parametrize(("name", "count"), [("load", 1), ("_load", 0)])
def test_a_private_size_goes_without_saying(sandbox, name, count):
    doc = '    """:param size: The size of the key."""\n'
    sandbox.write({"m.py": f"import os\ndef {name}(size):\n{doc}    return os.urandom(size)\n"})
    assert len(sandbox.findings(select=("unit",))) == count
