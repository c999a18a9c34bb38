"""Following a C or C++ value from its header to what fixes its unit."""

import pytest

HEADER = """
class Pump {{
 public:
  /** Run.
   * @param span {}
   */
  void Run({});
  void Tick();
  int held_;
  int room_;  // In bytes.
}};
"""
TIME, ANGLE, SIZE = "The duration of the run.", "The tilt angle.", "The size of the buffer."


def outcome(sandbox, files):
    findings = sandbox.write(files).findings(select=("unit",))
    return [(f.path, f.grade, f.fixes[0].edits[0].text) for f in findings]


@pytest.mark.parametrize(
    ("description", "body", "unit"),
    [
        (TIME, "usleep(n * 1000);", "milliseconds"),
        (TIME, "auto d = std::chrono::seconds{n};", "seconds"),
        (TIME, "std::chrono::microseconds d(n);", "microseconds"),
        (TIME, "wait(std::chrono::duration<double, std::milli>(n));", "milliseconds"),
        (TIME, "using namespace std::chrono; wait(minutes(n));", "minutes"),
        (TIME, "const int kRate = 1000; ::poll(0, 0, static_cast<int>(n * kRate));", "seconds"),
        (TIME, "while (std::chrono::duration<double>(now() - t).count() < n) {}", "seconds"),
        (TIME, "Rest(0, n);", "seconds"),
        (TIME, "std::thread worker(Rest, 0, n);", "seconds"),
        (TIME, "held_ = n;", "microseconds"),
        (TIME, "this->held_ = n * 1000;", "milliseconds"),
        (TIME, "for (int i = 0; i < 3; i++) usleep(n);", "microseconds"),
        (TIME, "for (int i = 0; i < 1000; i++) usleep(n);", None),
        (TIME, "for (int i = 1000; i > 0; i--) usleep(n);", None),
        ("The time between polls.", "for (i = 0; i < 1000; i++) usleep(n);", "microseconds"),
        (TIME, "using rtos::usleep; usleep(n);", None),
        (TIME, "using namespace rtos; sleep(n);", None),
        (TIME, "using namespace rtos; ::sleep(n);", "seconds"),
        (TIME, "using namespace std; sleep(n);", "seconds"),
        (TIME, "\n#include <unistd.h>\nusing namespace cv; sleep(n);", "seconds"),
        (ANGLE, "if (flag) n = deg2rad(n); use(n);", None),
        (ANGLE, "use(flag ? deg2rad(n) : n);", None),
        (TIME, "robot.sleep(n);", None),
        (TIME, "Robot::sleep(n);", None),
        (TIME, "seconds(n);", None),
        (TIME, "int held_ = n;", None),
        (TIME, "\n#ifdef _WIN32\nSleep(n);\n#else\nsleep(n);\n#endif\n", None),
        (ANGLE, "x = std::cos(n * M_PI / 180.0f);", "degrees"),
        (ANGLE, "x = DEG2RAD(n);", "degrees"),
        (ANGLE, "if (std::acos(dot) < n) return;", "radians"),
        (SIZE, "memcpy(to, from, (size_t) n);", "bytes"),
        (SIZE, "memcpy(to, from, n * sizeof(float));", None),
    ],
)
def test_a_header_gains_the_unit_of_its_definition(sandbox, description, body, unit):
    source = (
        "static void Rest(int times, int gap) { sleep(gap); }\n"
        "void Pump::Tick() { usleep(held_); }\n"
        f"void Pump::Run(int n) {{ {body} }}\n"
    )
    files = {"pump.h": HEADER.format(description, "int span"), "pump.cc": source}
    assert outcome(sandbox, files) == ([("pump.h", "safe", f" in {unit}")] if unit else [])


@pytest.mark.parametrize(
    ("path", "other", "count"),
    [
        ("include/a.h", "in bytes", 1),
        ("include/a.h", "in\n * Bytes", 1),
        ("include/a.h", "at most", 0),
        ("src/a.h", "in bytes", 0),
        ("util/a.h", "in bytes", 0),
        ("include/a.c", "in bytes", 0),
    ],
)
def test_only_a_public_header_that_says_bytes_elsewhere_has_to(sandbox, path, other, count):
    code = (
        f"/** @param room The room {other}. */\nvoid g(int room);\n"
        "/** @param n The size of the buffer. */\nvoid f(char* to, int n) { memset(to, 0, n); }\n"
    )
    assert len(sandbox.write({path: code}).findings(select=("unit",))) == count


@pytest.mark.parametrize(("unit", "count"), [("bytes", 0), ("bits", 1)])
def test_hearsay_adds_no_bytes(sandbox, unit, count):
    code = (
        f"/** @param n The size of the buffer in {unit}. */\nvoid g(int n);\n"
        "/** @param n The length of the data. */\nvoid f(int n) { g(n); }\n"
    )
    assert len(sandbox.write({"a.h": code}).findings(select=("unit",))) == count


def test_a_project_function_named_like_a_sink_is_no_sink(sandbox):
    sandbox.write({"clock.h": "void sleep(int ticks);\n"})
    source = "void Pump::Run(int span) { sleep(span); }\n"
    assert outcome(sandbox, {"pump.h": HEADER.format(TIME, "int span"), "pump.cc": source}) == []


def test_a_type_that_carries_its_unit_needs_none(sandbox):
    source = "void Pump::Run(Ticks span) { sleep(span); }\n"
    assert outcome(sandbox, {"pump.h": HEADER.format(TIME, "Ticks span"), "pump.cc": source}) == []


def test_a_default_shows_the_unit(sandbox):
    header = HEADER.format(ANGLE, "float span = geo::deg2rad(90.0f)")
    assert outcome(sandbox, {"pump.h": header}) == [("pump.h", "safe", " in radians")]


def test_a_header_follows_the_python_module_of_its_name(sandbox):
    module = f'''
        import time
        def run(span):
            """Run.

            :param span: {TIME}
            """
            time.sleep(span)
    '''
    files = {"include/pump.h": HEADER.format(TIME, "int span"), "python/pump.py": module}
    assert outcome(sandbox, files) == [
        ("include/pump.h", "unsafe", " in seconds"),
        ("python/pump.py", "safe", " in seconds"),
    ]


@pytest.mark.parametrize(
    ("above", "description", "body", "found"),
    [
        ("", TIME, "sleep(span);", False),
        ("", TIME, "::sleep(span);", True),
        ("", ANGLE, "x = cos(span);", True),
        ("class Base { int x; };", TIME, "sleep(span);", True),
        ("class Base : public Unseen { int x; };", TIME, "sleep(span);", False),
        ("class Base { long usleep(long ticks); };", TIME, "usleep(span);", False),
    ],
)
def test_a_bare_call_may_be_an_inherited_method(sandbox, above, description, body, found):
    header = above + HEADER.format(description, "int span").replace("Pump", "Pump : public Base")
    source = f"void Pump::Run(int span) {{ {body} }}\n"
    assert bool(outcome(sandbox, {"pump.h": header, "pump.cc": source})) is found


@pytest.mark.parametrize(
    ("description", "body", "count"),
    [(SIZE, "memset(to, 0, held_);", 0), (TIME, "usleep(held_);", 1)],
)
def test_a_member_need_not_say_bytes(sandbox, description, body, count):
    code = (
        "class Pump {\n  int room_;  // In bytes.\n"
        f"  /// {description}\n  int held_;\n  void Run(char* to) {{ {body} }}\n}};\n"
    )
    assert len(sandbox.write({"a.h": code}).findings(select=("unit",))) == count


@pytest.mark.parametrize(("access", "grade"), [("public", "safe"), ("private", "unsafe")])
def test_a_private_member_may_do_without_the_unit(sandbox, access, grade):
    code = f"class Pump {{\n {access}:\n  /// {TIME}\n  int held_;\n  void Run() {{ usleep(held_); }}\n}};\n"
    assert outcome(sandbox, {"a.h": code}) == [("a.h", grade, " in microseconds")]
