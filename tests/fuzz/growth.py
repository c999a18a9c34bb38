"""Look for inputs that take more than linear time: `python tests/fuzz/growth.py [TARGET]...`.

Each piece of a syntax is repeated alone, in turn with every other piece, and after every other
piece; then a seeded sample of longer mixtures is. What is slow for its size is measured again at
eight times the size.
"""

import gc
import random
import sys
import time
from itertools import product

from targets import TARGETS

MIXTURES = 6_000
SMALL, LARGE = 2_000, 16_000
# Eight times the text takes 8 times as long when linear, and 64 times when quadratic.
WORST_RATIO = 24
NEGLIGIBLE_SECONDS = 0.0008


def seconds(check, head, unit, size, tries=1):
    text = head + unit * (size // len(unit)) + "!"
    times = []
    for _ in range(tries):
        started = time.process_time()
        try:
            check(text)
        except Exception as error:
            error.add_note(f"input: {head!r} + {unit!r} * {size // len(unit)}")
            raise
        times.append(time.process_time() - started)
    return min(times)


def shapes(pieces):
    for first, second in product(["", *pieces], pieces):
        yield "", first + second
        yield first, second
    chance = random.Random(0)
    for _ in range(MIXTURES):
        head, unit = (chance.choices(pieces, k=chance.randint(*n)) for n in ((1, 2), (2, 4)))
        yield "".join(head), "".join(unit)


def grows_too_fast(check, head, unit):
    small = seconds(check, head, unit, SMALL)
    if small < NEGLIGIBLE_SECONDS or seconds(check, head, unit, LARGE) < small * WORST_RATIO:
        return False
    small, large = (seconds(check, head, unit, size, tries=3) for size in (SMALL, LARGE))
    return large > small * WORST_RATIO


def main():
    gc.disable()
    failed = False
    for name in sys.argv[1:] or TARGETS:
        check, pieces = TARGETS[name]
        tried = sorted(set(shapes(pieces)))
        slow = [shape for shape in tried if grows_too_fast(check, *shape)]
        for head, unit in slow:
            print(f"{name}: {head!r} + {unit!r} * n")
        print(f"{name}: {len(slow)} of {len(tried)} shapes grow faster than their size", flush=True)
        failed = failed or bool(slow)
    sys.exit(failed)


if __name__ == "__main__":
    main()
