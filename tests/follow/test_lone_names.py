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
