"""Fuzz one parser with atheris: `python tests/fuzz/fuzz.py TARGET [LIBFUZZER OPTIONS]`.

Bytes from 0x80 up stand for pieces of the target's syntax, so a mutation moves whole tokens. One
input in 500 is also repeated thousands of times, to catch a parser that is not linear.
"""

import sys
import zlib

import atheris

with atheris.instrument_imports(include=["docfix.markup", "docfix.languages"]):
    from growth import grows_too_fast
    from targets import TARGETS


def as_text(data, pieces):
    text = "".join(chr(byte) if byte < 0x80 else pieces[byte % len(pieces)] for byte in data)
    # Parsers are given text whose line ends are LF, and never a binary file.
    return text.replace("\r", "\n").replace("\0", " ")


def main():
    check, pieces = TARGETS[sys.argv.pop(1)]

    def run_one(data):
        text = as_text(data, pieces)
        try:
            check(text)
            digest = zlib.crc32(data)
            if text and digest % 500 == 0:
                cut = digest % len(text)
                assert not grows_too_fast(check, text[:cut], text[cut:]), f"repeated from {cut}"
        except Exception:
            print(f"input: {text!r}", file=sys.stderr)
            raise

    atheris.Setup(sys.argv, run_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
