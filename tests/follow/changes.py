"""A small project, and the ways to change it and see what follows."""

import re
import textwrap

CORE = '''\
MAX_HEAT = 1300


class Kiln:
    """An oven for pots."""

    def __init__(self, shelves=3):
        """Build one.

        :param shelves: How many it has. Defaults to 3.
        """
        self.shelf_count = shelves
        self.log = []

    def vent(self, minutes):
        """Let the heat out."""
        return [self.shelf_count * minutes for _ in self.log]


def fire_batch(pots, hold=10):
    """Fire some pots."""
    loaded = sorted(pots)
    return [(pot, hold, MAX_HEAT) for pot in loaded]
'''
PACKAGE = {"kiln/__init__.py": "from .core import Kiln, fire_batch\n", "kiln/core.py": CORE}
HOSE = """\
namespace garden {
class Hose {
 public:
  /// Let water through.
  /// \\param turns How far.
  void Open(int turns);
  /// Stop the water.
  void shut_off(bool gently);
};
}
"""


def change(sandbox, files, swaps=(), after=()):
    """Commit the files, then replace words in the code and write or delete other files."""
    files = {name: textwrap.dedent(text) for name, text in (PACKAGE | files).items()}
    sandbox.write(files).commit()
    for name, text in files.items():
        if name.startswith("kiln/") or name.endswith(".h"):
            for old, new in dict(swaps).items():
                text = text.replace(old, new)
            sandbox.write({name: text})
    for name, text in dict(after).items():
        (sandbox.root / name).unlink() if text is None else sandbox.write({name: text})


def assert_follows(sandbox, page, swaps=(), after=(), name="guide.rst", files=()):
    """`page` has «old→new» wherever plain `apply` is to write."""
    old, new = (re.sub(r"«(.*?)→(.*?)»", side, textwrap.dedent(page)) for side in (r"\1", r"\2"))
    change(sandbox, {name: old, **dict(files)}, swaps, after)
    sandbox.apply(since="HEAD")
    assert sandbox.read(name) == new.removeprefix("\n")


def outcomes(sandbox, **options):
    return [
        (f.rule, f.grade and f.grade.value, f.certain)
        for f in sandbox.findings(since="HEAD", **options)
    ]
