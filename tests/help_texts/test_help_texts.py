"""Help texts are docs with a name and a default. A fix to one changes code, so it is never safe."""

import pytest

DEFAULTS = [
    'parser.add_argument("-t", "--trays", default=6, help=("Trays to fill "\n    "(default: {})"))',
    'import click\n@click.option("--trays", default=6, help="Trays. Defaults to {}.")\ndef sow(trays): ...',
    'import typer\ndef sow(trays: int = typer.Option(6, "--trays", help="Trays. Default: {}")): ...',
    'import typer\ndef sow(trays: Annotated[int, typer.Option(help="Trays. Default: {}")] = 6): ...',
    'import pydantic\nclass Bed(BaseModel):\n    trays: int = Field(6, description="Trays. Default: {}")',
]
PASTES = [
    'parser.add_argument("--min-depth", help="The minimum depth of a seed.")\n'
    'parser.add_argument("--max-depth", help="The {} depth of a seed.")\n'
]
UNITS = [
    'import time\ndef main():\n    parser.add_argument("--delay", type=float, help="The delay between tries{}.")\n'
    "    args = parser.parse_args()\n    time.sleep(args.delay)\n",
    'import click, time\n@click.option("--delay", default=1.0, help="The delay between tries{}.")\n'
    "def main(delay):\n    time.sleep(delay)\n",
    'import pydantic, time\nclass Job(BaseModel):\n    delay: float = Field(description="The delay between tries{}.")\n'
    "    def run(self):\n        time.sleep(self.delay)\n",
]


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [(each, "4", "6") for each in DEFAULTS]
    + [(each, "minimum", "maximum") for each in PASTES]
    + [(each, "", " in seconds") for each in UNITS],
)
def test_fixed_only_when_asked(sandbox, source, old, new):
    assert sandbox.write({"a.py": source.format(old)}).apply().changes == []
    sandbox.apply(unsafe=True)
    assert sandbox.read("a.py") == source.format(new)


@pytest.mark.parametrize(
    "source",
    [
        'parser.add_argument("--trays", default=6, help="Trays (default: %(default)s)")',
        'parser.add_argument("--trays", default=6, help="Trays (default: 4%s)" % unit)',
        'parser.add_argument("--trays", nargs="?", const=4, default=6, help="Trays (default: 4)")',
        'parser.add_argument("--no-lid", action="store_true", default=False, help="Lid (default: True)")',
        'parser.add_argument("--trays", default=6, help="Trays (default: 4)")\nparser.set_defaults(trays=4)',
    ],
)
def test_left_alone(sandbox, source):
    assert sandbox.write({"a.py": source}).findings() == []


def test_argparse_needs_a_per_cent_sign_doubled(sandbox):
    source = """parser.add_argument("--out", default="a_%d.png", help="File (default: '{}')")\n"""
    sandbox.write({"a.py": source.format("b.png")}).apply(unsafe=True)
    assert sandbox.read("a.py") == source.format("a_%%d.png")
    assert sandbox.findings() == []
