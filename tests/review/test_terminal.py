"""The review on a pseudo-terminal of 80 by 24, key by key."""

import json
import os
import signal
from itertools import pairwise

import pytest

from sandbox import DOCFIX

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")
termios = pytest.importorskip("termios")


def function(name, parameter, documented):
    return f'def {name}({parameter}):\n    """Work.\n\n    :param {documented}: Some.\n    """\n'


FILES = {
    "a.py": function("cut", "length", "lenght") + function("wait", "timeout", "timeuot"),
    "b.py": function("pad", "length", "lenght") + function("paint", "shade", "colour"),
    "c.py": function("clip", "threshold", "treshold"),
}


class Session:
    def __init__(self, sandbox, *arguments, **environment):
        self.sandbox = sandbox
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)
        self.output = ""
        environment = {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"} | environment
        self.child = pexpect.spawn(
            DOCFIX[0],
            [*DOCFIX[1:], "apply", "-i", "--select", "param-name", *arguments],
            cwd=sandbox.root,
            env=os.environ | environment,
            dimensions=(24, 80),
            encoding="utf-8",
            timeout=60,
        )
        self.child.logfile_read = self
        self.press("")

    def write(self, text):
        self.output += text
        self._stream.feed(text)

    def flush(self):
        pass

    def press(self, keys, until=r"\d+ of \d+> (\x1b\[0m)?$"):
        self.child.send(keys)
        self.child.expect(until)
        return self.text

    def answer(self, keys):
        for key in keys:
            self.press(key)
        return self.text

    def finish(self, key, status=0):
        self.press(key, until=pexpect.EOF)
        self.modes = termios.tcgetattr(self.child.child_fd)[3]
        assert self.child.wait() == status, self.text
        return documented(self.sandbox)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def prompt(self):
        return self.text.splitlines()[-1]

    def marked_words(self):
        rows = ([row[x] for x in range(80)] for row in self.screen.buffer.values())
        return "".join(c.data if c.reverse else " " for row in rows for c in row).split()


def documented(sandbox):
    text = "".join(sandbox.read(name) for name in FILES)
    return " ".join(part.partition(":")[0] for part in text.split(":param ")[1:])


@pytest.fixture
def review(sandbox):
    sandbox.write(FILES)
    sessions = []

    def start(*arguments, **environment):
        sessions.append(Session(sandbox, *arguments, **environment))
        return sessions[-1]

    yield start
    for session in sessions:
        session.child.close(force=True)


def test_one_screen_holds_all_that_a_decision_needs(review):
    session = review()
    for wanted in ("1 of 5  param-name", "a.py:4:12", "`lenght`", "def cut(length):", "safe fix"):
        assert wanted in session.text
    assert "-    :param lenght: Some.\n+    :param length: Some." in session.text
    assert sorted(session.marked_words()) == ["lenght", "length"]


def test_without_colour_carets_mark_the_words(review):
    session = review(NO_COLOR="1")
    assert "+    :param length: Some.\n            ^^^^^^\n" in session.text
    session.answer("n")
    session.finish("q")
    assert "\x1b" not in session.output


def test_wide_lines_keep_their_carets_and_the_heading_stays_on_the_screen(review, sandbox):
    wide = "Some words. " * 8
    sandbox.write({"c.py": FILES["c.py"].replace("Some.", wide).replace("Work.", wide * 4)})
    shown = review("c.py", NO_COLOR="1").text
    assert "1 of 1  param-name" in shown
    lines = shown.splitlines()
    carets = [(above, line) for above, line in pairwise(lines) if line.endswith("^")]
    words = [above[line.index("^") : len(line)] for above, line in carets]
    assert words == ["treshold", "treshold", "threshold"]


@pytest.mark.parametrize(
    ("keys", "last_prompt", "result"),
    [
        ("ynyyn", "5 of 5>", "length timeuot length shade treshold"),
        ("yq", "2 of 5>", "length timeuot lenght colour treshold"),
        ("y\x04", "2 of 5>", "length timeuot lenght colour treshold"),
        ("nan", "5 of 5>", "lenght timeout length colour threshold"),
        ("dydy", "5 of 5>", "lenght timeuot length colour threshold"),
        ("kyykknyq", "3 of 5>", "lenght timeout lenght colour treshold"),
        ("akdknyq", "3 of 5>", "lenght timeout lenght colour treshold"),
        ("Ynnn", "5 of 5>", "length timeuot length colour treshold"),
        ("Nyyy", "5 of 5>", "lenght timeout lenght shade threshold"),
    ],
    ids=["y n", "q", "ctrl-d", "a", "d", "k", "k after a and d", "Y", "N"],
)
def test_keys(review, keys, last_prompt, result):
    session = review()
    session.answer(keys[:-1])
    assert session.prompt == last_prompt
    assert session.finish(keys[-1]) == result


def test_x_rejects_for_good(review, sandbox):
    session = review()
    session.answer("Xxxk")
    session.finish("q")
    rejected = json.loads(sandbox.read(".docfix-baseline.json"))["rejected"]
    assert [entry["symbol"] for entry in rejected] == ["cut", "wait", "pad"]
    assert review("--no-baseline").prompt == "1 of 2>"


def test_o_offers_the_other_direction(review, sandbox):
    session = review("b.py")
    shown = session.answer("n")
    for _ in range(3):
        if "changes code in 1 file" not in shown:
            shown = session.answer("o")
    assert "+def paint(colour):" in shown
    session.finish("y")
    assert function("paint", "colour", "colour") in sandbox.read("b.py")


def test_e_edits_the_replacement(review):
    session = review("c.py")
    session.press("e", until="Write: threshold")
    shown = session.press("\x15hxé\x7f\x1b[D\x1b[3~\x1b[Hint t\x1b[Freshold\r")
    assert "+    :param int threshold: Some." in shown
    assert session.finish("y").endswith(" int threshold")


@pytest.mark.parametrize("breaking", ['"""', r"C:\Users", r"\N{x}"])
def test_an_edit_can_be_cancelled_and_may_not_break_the_file(review, breaking):
    session = review("c.py")
    session.press("ejunk", until="junk")
    session.press("\x1b")
    assert "That cannot be used" in session.press(f"e{breaking}\r")
    assert session.finish("y").endswith(" threshold")


def test_help_and_stray_keys_decide_nothing(review):
    session = review()
    shown = session.answer("?")
    assert all(f"\n  {key}  " in shown for key in "ynxadoekq?YNX")
    # Arrows, Enter, and keys whose sequences end in the letters of answers.
    assert "'z' is not an answer" in session.press("\x1b[A\r\x1b[a\x1bOy\x1byz")
    assert session.prompt == "1 of 5>"


@pytest.mark.parametrize("in_editor", [False, True])
def test_ctrl_c_writes_nothing_and_leaves_the_terminal_sound(review, sandbox, in_editor):
    before = sandbox.snapshot()
    session = review()
    session.answer("yx")
    if in_editor:
        session.press("e", until="Write: ")
    assert not termios.tcgetattr(session.child.child_fd)[3] & termios.ECHO
    session.finish("\x03", status=130)
    assert sandbox.snapshot() == before
    assert session.modes & termios.ECHO and session.modes & termios.ICANON
    assert "Traceback" not in session.output


def test_single_keys_work_again_after_ctrl_z(review):
    session = review()
    session.child.kill(signal.SIGSTOP)
    modes = termios.tcgetattr(session.child.child_fd)
    modes[3] |= termios.ECHO | termios.ICANON
    termios.tcsetattr(session.child.child_fd, termios.TCSANOW, modes)
    session.child.kill(signal.SIGCONT)
    assert session.child.waitnoecho()
    session.answer("y")
    assert session.prompt == "2 of 5>"


def test_dry_run_prints_what_was_accepted(review, sandbox):
    before = sandbox.snapshot()
    session = review("--dry-run")
    session.answer("xy")
    session.finish("q")
    diff = session.text.partition("--- a/a.py")[2]
    assert "+    :param timeout: Some." in diff
    assert "+    :param length" not in diff
    assert sandbox.snapshot() == before


def test_a_file_saved_during_the_review_is_left_alone(review, sandbox):
    session = review()
    session.answer("yyyy")
    sandbox.write({"b.py": FILES["b.py"] + "mine = 1\n"})
    assert session.finish("y") == "length timeout lenght colour threshold"
    assert "b.py: it changed after it was read" in session.text
    assert sandbox.read("b.py").endswith("mine = 1\n")


def test_control_characters_do_not_reach_the_terminal(review, sandbox):
    name = "\x1b]0;title\x07.py"
    sandbox.write({name: FILES["c.py"].replace("Some.", "\x1b[2J\x9b\u202e\x02 Some.")})
    session = review(name, NO_COLOR="1")
    session.finish("y")
    assert "\\x1b]0;title\\x07.py" in session.output
    assert not set(session.output) & set("\x1b\x07\x9b\u202e\x02")
