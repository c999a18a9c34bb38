"""Where the unit goes, and how it is spelt."""

import pytest

CODE = '''
import time
{}
def f(delay):
    """Do it.

    :param delay: {}
    """
    time.sleep(delay)
'''


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Timeout", "Timeout in seconds"),
        ("The delay. May be 0.", "The delay in seconds. May be 0."),
        ("The delay (default: 3).", "The delay in seconds (default: 3)."),
        ("The length of the nap, or None.", "The length of the nap in seconds, or None."),
        ("Time to wait before giving up.", "Time (in seconds) to wait before giving up."),
        ("The amount of time to rest.", "The amount of time (in seconds) to rest."),
        ("Time spent in the queue.", "Time (in seconds) spent in the queue."),
        ("(optional) The delay.", "(optional) The delay in seconds."),
        ("Delay for open, read and close.", "Delay (in seconds) for open, read and close."),
        ("Delay or rest period", "Delay or rest period in seconds"),
        ("Delay or None.", "Delay (in seconds) or None."),
        ("Delay for jobs queued by a user.", "Delay (in seconds) for jobs queued by a user."),
        ("Time to live after use.", "Time to live (in seconds) after use."),
        ("Delay of 0 means none.", "Delay of 0 means none. Given in seconds."),
        ("Delay, s.", None),
        ("Delay the start.", "Delay the start. Given in seconds."),
        ("Time to wait (at most).", "Time, in seconds, to wait (at most)."),
        ("Time to wait. Small (or 0).", "Time (in seconds) to wait. Small (or 0)."),
        ("Delay of jobs to run.", "Delay (in seconds) of jobs to run."),
        ("Time of flight to allow.", "Time of flight (in seconds) to allow."),
        ("Delay of one long, slow job.", "Delay (in seconds) of one long, slow job."),
        ("Delay of a read (or write) call.", "Delay, in seconds, of a read (or write) call."),
        ("Timeout for std::future objects.", "Timeout (in seconds) for std::future objects."),
        ("Timeout for https://a.org calls.", "Timeout (in seconds) for https://a.org calls."),
        ("Timeout for host:port.", "Timeout (in seconds) for host:port."),
        ("Timeout for read().", "Timeout, in seconds, for read()."),
        ("The delay per 1,000 rows.", "The delay (in seconds) per 1,000 rows."),
        ("Timeout for approx. ten calls.", "Timeout (in seconds) for approx. ten calls."),
        ("The delay: a float.", "The delay in seconds: a float."),
        ("The delay in its loops.", "The delay (in seconds) in its loops."),
        ("The delay in frames.", None),
        ("The delay in ticks of the clock.", None),
        ("Time to wait, in clock ticks.", None),
        ("The time (wall) limit", None),
        ("The delay (in ticks).", None),
        ("Wait for a reply", None),
        ("Maximum (soft) time", None),
        ("How long to wait.", "How long to wait, in seconds."),
        ("Give up after this.", "Give up after this. Given in seconds."),
        ("The delay in secs.", None),
        ("The delay [s].", None),
        ("Seconds to wait.", None),
        ("The delay; 5 seconds is plenty.", None),
        ("The delay, in the units of the clock.", None),
    ],
)
def test_the_sentence(sandbox, before, after):
    sandbox.write({"m.py": CODE.format("", before)}).apply(unsafe=True, select=("unit",))
    assert f":param delay: {after or before}\n" in sandbox.read("m.py")
    assert sandbox.findings(select=("unit",)) == []


@pytest.mark.parametrize(
    ("elsewhere", "after"),
    [
        ("# The limit in secs.", "The delay in secs."),
        ("# The limit (in seconds).", "The delay (in seconds)."),
        ("# The limit (in second).", "The delay in seconds."),
    ],
)
def test_the_spelling_is_the_files_own(sandbox, elsewhere, after):
    sandbox.write({"m.py": CODE.format(elsewhere, "The delay.")}).apply(select=("unit",))
    assert after in sandbox.read("m.py")


def test_the_files_brackets_make_no_second_parenthesis(sandbox):
    code = CODE.format("# The limit (in seconds).", "The delay, if any (or 0).")
    sandbox.write({"m.py": code}).apply(select=("unit",))
    assert "The delay in seconds, if any (or 0)." in sandbox.read("m.py")


def test_a_corrected_unit_is_not_given_twice(sandbox):
    sandbox.write({"a.py": CODE.format("", "The delay in milliseconds (ms).")})
    sandbox.apply(select=("unit",), unsafe=True)
    assert sandbox.read("a.py").strip() == CODE.format("", "The delay in seconds.").strip()
