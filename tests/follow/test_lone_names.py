"""A name that stands alone is changed safely only where something ties it to the thing."""

import pytest

from follow.changes import assert_follows, change, outcomes

DB = '''\
"""The store."""


def connect(address, retries=3):
    """Reach it."""
    return [dial(address, attempt) for attempt in range(retries)]


class Session:
    """One visit."""

    def __init__(self, size):
        self.max_idle_time = size * 60 + len(self.rows)

    def close(self):
        """End it."""
        return [row.drop(self.max_idle_time) for row in self.rows]

    @property
    def row_limit(self):
        return sum(len(row) for row in self.rows if row) + 100
'''
FILE = """\
/// A file. {}
class File {{
 public:
  /// Get it ready.
  bool {}(const char* path, int flags, int mode);
}};
"""
SWAPS = {
    "def connect": "def attach",
    "def close": "def finish",
    "class Session": "class Visit",
    ".max_idle_time": ".patience",
    "row_limit": "capacity",
}
LINKS = """\
.. module:: kiln.db

See :func:`«connect→attach»`, :meth:`«Session.close→Visit.finish»`
and :attr:`«Session.max_idle_time→Visit.patience»`.

"""


@pytest.mark.parametrize("start", ["", LINKS], ids=["alone", "after links"])
@pytest.mark.parametrize(
    "text",
    [
        "With sqlite, ``connect()`` takes a file name.",
        "Unlike kiln, the driver has ``connect()``.",
        "``kiln.db.«connect→attach»`` ends in the driver, where ``connect()`` may block.",
        "Use ``contextlib.closing``, which calls ``close()``.",
        "A kiln takes whatever has ``close()``.",
        "In Django, a ``Session`` is a row.",
        "With the driver::\n\n    link = connect('a.db')",
        "The ``max_idle_time`` setting is in seconds.",
        "Put ``max_idle_time`` in your profile.",
        "Set ``session.max_idle_time`` in your profile.",
        "``kiln.db.«Session.max_idle_time→Visit.patience»`` holds ``db.max_idle_time``.",
        "Raise row_limit if it is slow.",
        "max_idle_time\n-------------\n\nSeconds.",
        ".. confval:: max_idle_time",
        "The kiln's ``max_idle_time`` is read at the start.",
    ],
)
def test_what_a_page_may_say_of_something_else_stays(sandbox, start, text):
    assert_follows(sandbox, f"{start}{text}\n", SWAPS, files={"kiln/db.py": DB})


@pytest.mark.parametrize(
    "text",
    [
        "Call kiln's ``«connect→attach»()``.",
        "Call the ``«connect→attach»`` function of kiln.",
        "A session's ``«max_idle_time→patience»`` is in seconds.",
        "Read the ``«max_idle_time→patience»`` attribute.",
        "«Session→Visit»\n«-------→-----»",
        "Each ``«Session→Visit»`` is short.",
        ">>> session.«max_idle_time→patience»",
    ],
)
def test_what_a_page_ties_to_the_thing_follows(sandbox, text):
    assert_follows(sandbox, f"{LINKS}{text}\n", SWAPS, files={"kiln/db.py": DB})


@pytest.mark.parametrize(
    ("text", "code", "grade"),
    [
        ("Call ``close()`` at the end.", "", "safe"),
        ("It ends after ``max_idle_time``.", "", "safe"),
        ("It comes from ``connect()``.", "", "safe"),
        ("It comes from ``connect()``.", "LINK = driver.connect()\n", "unsafe"),
        ("With sqlite, ``connect()`` takes a file name.", "", "unsafe"),
        ("Use ``contextlib.closing``, which calls ``close()``.", "", "unsafe"),
        ("It obeys the ``max_idle_time`` setting.", "", "unsafe"),
    ],
)
def test_the_docstrings_around_the_thing(sandbox, text, code, grade):
    change(sandbox, {"kiln/db.py": DB.replace("One visit.", text) + code}, SWAPS)
    assert [grade for _, grade, _ in outcomes(sandbox)] == [grade]


@pytest.mark.parametrize(
    ("name", "text", "grade"),
    [
        ("open", "It is built on POSIX open().", "unsafe"),
        ("open", "It takes the same flags as open().", "unsafe"),
        ("open", "Call File::open() first.", "safe"),
        ("open", "Call #open first.", "safe"),
        ("open", "\\sa open()", "safe"),
        ("Open", "Call Open() first.", "safe"),
        ("Open", "On Windows, Open() is slow.", "unsafe"),
    ],
)
def test_the_comments_around_a_cpp_method(sandbox, name, text, grade):
    change(sandbox, {"file.h": FILE.format(text, name)}, {f"bool {name}": "bool start"})
    assert [grade for _, grade, _ in outcomes(sandbox)] == [grade]


def grades_of(sandbox, text, files=()):
    page = f"```python\nfrom kiln.db import Session\n```\n\n{text}\n"
    files = {"kiln/db.py": DB, "kiln/web.py": "import bottle\nimport time\n", **dict(files)}
    change(sandbox, files | {"a.md": page}, SWAPS | {"fire_batch": "bake"})
    fixes = [each.fixes[0] for each in sandbox.findings(since="HEAD")][1:]
    return [(fix.safety.value, *(doubt.name for doubt in fix.doubts)) for fix in fixes]


@pytest.mark.parametrize(
    "text",
    [
        "With Flask, `fire_batch()` takes a path.",
        "With requests, a `Session` keeps cookies.",
        "With requests, fire_batch takes a path.",
        "In click 8.1, `fire_batch()` takes a path.",
        "With `tornado`, `fire_batch()` takes a path.",
        "With [Flask](https://example.org/a), `fire_batch()` takes a path.",
        "In GDAL, `fire_batch()` takes a path.",
        "`fire_batch()` takes a path if you come from\nFlask.",
        "`fire_batch()` takes a path when Flask serves it.",
        "`fire_batch()` takes a path when\nFlask serves it.",
        "Some servers, e.g. Flask, give `fire_batch()` a path.",
        "Flask also has a `fire_batch()`.",
        "But requests has a `Session` too.",
        "SQLAlchemy gives `fire_batch()` a table.",
        "The requests library keeps cookies in a `Session`.",
        "A `Session` in bottle keeps cookies.",
        "A `Session` in httpx keeps cookies.",
        "`fire_batch()` in httpx takes a path.",
        "Bottle gives `fire_batch()` a path.",
        "`bottle.run` gives `fire_batch()` a path.",
        "## Calling `fire_batch` With Flask",
        "## Bottle\n\nSee below.\n\n`fire_batch()` takes a path.",
        "## Coming from Flask\n\n`fire_batch()` takes a path.",
        "## kiln vs Flask\n\n`fire_batch()` takes a path.",
        "Compared to Flask\n---\n\n`fire_batch()` takes a path.",
        "```python\n# With Flask, fire_batch() takes a path.\n```",
    ],
)
def test_a_sentence_that_names_another_library_needs_review(sandbox, text):
    assert grades_of(sandbox, text) in ([("unsafe", "other-library")], [("unsafe",)])


@pytest.mark.parametrize(
    "text",
    [
        "Flask is fine. Call `fire_batch()` first. Django is too.",
        "- It runs with Flask\n- Call `fire_batch()` first",
        "| Call | Use |\n| - | - |\n| `fire_batch()` | Fires pots |\n| `serve()` | With Flask |",
        "In practice, a `Session` is short.",
        "With care, `fire_batch()` takes any iterable of JSON URLs.",
        "With kiln, `fire_batch()` is quick.",
        "With Claywork, `fire_batch()` is quick.",
        "In Python, `fire_batch()` gives a Kiln or None.",
        "With `hold`, `fire_batch()` waits.",
        "It has `fire_batch()`, which is done in time.",
        "`fire_batch()` takes requests for a bottle.",
        "Note: Call `fire_batch()` as in [First Steps](#top).",
        "Unlike Flask, kiln's `fire_batch()` takes pots.",
        "With Flask, `kiln.fire_batch()` takes pots.",
        "## Calling `fire_batch` Twice",
        "## Bottle\n\n## Quickstart\n\n`fire_batch()` takes pots.",
        "## Time\n\n`fire_batch()` takes pots.",
        "## Serving pots with Bottle\n\n`fire_batch()` takes pots.",
        "## Comparing Pots\n\n`fire_batch()` takes pots.",
        "kwargs : dict\n    Passed to `fire_batch`",
        "`fire_batch()` takes a `pathlib.Path`.",
    ],
)
def test_a_sentence_that_leaves_no_room_for_another_library_is_safe(sandbox, text):
    files = {"pyproject.toml": '[project]\nname = "claywork"\n'}
    assert grades_of(sandbox, text, files) == [("safe",)]


def test_a_sentence_of_rst_may_link_to_the_library(sandbox):
    page = "With `requests <https://example.org>`_, ``fire_batch()`` is slow.\n"
    assert_follows(sandbox, page, {"fire_batch": "bake"})


def test_the_doubt_names_the_library(sandbox):
    change(sandbox, {"a.md": "With Flask, `fire_batch()` is slow.\n"}, {"fire_batch": "bake"})
    ((doubt,),) = (each.fixes[0].doubts for each in sandbox.findings(since="HEAD"))
    assert doubt.name == "other-library"
    assert "Flask" in doubt.note
