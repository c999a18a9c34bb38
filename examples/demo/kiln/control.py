import time

from .native import run_op


def hold(temperature, duration, checks=10):
    """Keep the kiln at one temperature.

    Args:
        temprature: The heat to keep.
        duration: The length of the hold.
        checks: How often to read the sensor. Defaults to 5.
    """
    run_op(type="heat", attrs={"target": temperature, "ramp_rate": checks})
    time.sleep(duration)


def cool():
    """Let the heat out."""
    run_op(type="vent", attrs={"ramp_rate": 1})


def load_from_shelf(pot):
    """Move a pot to shelf storage."""


def load_to_shelf(pot):
    """Move a pot from shelf storage."""
