"""A message that speaks of its function or class under another name."""

import pytest

SPIN = 'def spin(wool):\n    {}\n    raise ValueError("spin() needs carded wool")\n'
REEL = """
class {}:
    def wind(self):
        raise ValueError(
            (
                "{}"
            )
        )
"""


def fixes(sandbox, files):
    findings = sandbox.write(files).findings(select=("mention",), jobs=1)
    return [
        (fix.basis, fix.edits[0].text, fix.safety, fix.changes_code)
        for each in findings
        for fix in each.alternatives()
    ]


def own_name(name):
    return [("own-name", name, "unsafe", True)] if name else []


@pytest.mark.parametrize(
    ("name", "in_original", "in_copy", "new"),
    [
        ("ply", "pass", "pass", "ply"),
        ("ply", "ply(wool)", "pass", ""),
        ("ply", "pass", "spin(wool)", ""),
        ("_check", "pass", "pass", ""),
    ],
)
def test_a_message_copied_from_another_function(sandbox, name, in_original, in_copy, new):
    copy = SPIN.format(in_copy).replace("def spin", f"def {name}")
    assert fixes(sandbox, {"a.py": SPIN.format(in_original), "b.py": copy}) == own_name(new)


@pytest.mark.parametrize(
    ("message", "other", "new"),
    [
        ("spin() needs carded wool", "", "spin_yarn"),
        ("spin() needs carded wool", "def spin(): ...", ""),
        ("you must call spin() first", "", ""),
        ("card() needs clean wool", "", ""),
    ],
)
def test_a_message_that_kept_a_shorter_name(sandbox, message, other, new):
    code = f'def spin_yarn():\n    raise ValueError("{message}")\n'
    assert fixes(sandbox, {"a.py": code, "b.py": other}) == own_name(new)


@pytest.mark.parametrize(
    ("head", "message", "new"),
    [
        ("SilkReel", "WoolReel cannot be wound twice", "SilkReel"),
        ("SilkReel(Middle)", "WoolReel cannot be wound twice", ""),
        ("SilkReel", "use it only beside a WoolReel", ""),
    ],
)
def test_a_message_copied_from_another_class(sandbox, head, message, new):
    files = {
        "a.py": REEL.format("WoolReel", message) + "class Middle(WoolReel): ...\n",
        "b.py": "from a import Middle\n" + REEL.format(head, message),
    }
    assert fixes(sandbox, files) == own_name(new)


@pytest.mark.parametrize(("method", "new"), [("wind", "FineWoolReel"), ("cut", "")])
def test_a_message_gives_its_method_to_another_class(sandbox, method, new):
    code = REEL.format("FineWoolReel", f"`WoolReel.{method}()` is not for loose ends")
    assert fixes(sandbox, {"a.py": code}) == own_name(new)


def test_a_method_of_something_else_is_not_the_speaker(sandbox):
    code = 'def spin_yarn():\n    raise ValueError("wheel.spin() is not oiled yet")\n'
    assert fixes(sandbox, {"a.py": code}) == []
