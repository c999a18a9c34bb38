"""Time sibling-doc's collector on files that grow tenfold. Parsing is not counted.

Run it as `python tests/benchmarks/sibling_scaling.py`.
"""

import gc
import time
from itertools import islice, product
from string import ascii_lowercase

from docfix.api import File, Language
from docfix_codemods.sibling_doc import SUSPECTS

SHAPES = {
    "one family, all right": 'def get_{own}():\n    """Return the {own} here."""\n',
    "one sentence everywhere": 'def get_{own}():\n    """Return the {first} here."""\n',
    "every pair swapped": 'def get_{own}():\n    """Return the {next} here."""\n',
    "a paste in every pair": (
        'def min_{own}():\n    """The minimum {own}."""\n'
        'def max_{own}():\n    """The minimum {own}."""\n'
    ),
}


def seconds(shape, count):
    words = ["".join(w) + "o" for w in islice(product(ascii_lowercase, repeat=4), count)]
    text = "".join(
        shape.format(own=word, first="pear", next=words[n ^ 1]) for n, word in enumerate(words)
    )
    file = File(
        "many.py",
        Language.PYTHON,
        (shape.format(own="pear", first="pear", next="") + text).encode(),
    )
    list(file.documented())
    start = time.process_time()
    SUSPECTS.collect(file)
    return time.process_time() - start


if __name__ == "__main__":
    gc.disable()
    for name, shape in SHAPES.items():
        seconds(shape, 10)
        small, large = seconds(shape, 1000), seconds(shape, 10_000)
        print(f"{name}: {small:.3f} s, {large:.3f} s, {large / small:.1f} times")
