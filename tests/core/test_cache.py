"""The cache costs time at worst, and never changes an answer."""

import os
import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from docfix.analysis.cpp import macros
from docfix.analysis.docs import mkdocs_conf
from docfix.analysis.docs.sites import Sites
from docfix.api import Codemod, Collector, Finding, Span
from docfix.engine.engine import Engine, Options
from docfix.project import cache, collector, searches, workers
from docfix.report.json_format import describe
from sandbox import typo

SLEEPER = 'from .{} import rest\n\ndef poll(pause):\n    """Poll.\n\n    :param pause: The gap.\n    """\n    rest(pause)\n'
VERSIONS = {
    "shop/__init__.py": ["", "from .money import *\n", "from .tax import round_price\n"],
    "shop/money.py": ["def round_price(): ...\n", "def round_prices(): ...\n", "def f(:\n"],
    "shop/tax.py": ["def round_price(): ...\n", typo(), typo().replace("timeuot", "timeout")],
    "shop/poll.py": [SLEEPER.format("clock"), SLEEPER.format("tax")],
    "shop/clock.py": [
        f"import time\ndef rest(gap):\n    time.sleep({x})\n" for x in ("gap", "gap / 1000", "1")
    ],
    "guide.rst": [":func:`shop.round_price`\n", ":func:`shop.money.round_price`\n"],
    "mix.h": [f"/// \\param wet_gain How loud.\nfloat Mix(float {x});\n" for x in ("wet_gain", "")],
    "mix.cc": [
        f'#include "mix.h"\nfloat Mix(float {x}) {{ return {x}; }}\n'
        for x in ("wet_gain", "wetGain")
    ],
}


def results(sandbox, *paths, **options):
    engine = sandbox.engine(*paths, **options)
    return [describe(engine.project, f) for f in engine.findings()], engine.skipped, engine.failures


def text_of(file):
    return file.text


def databases():
    return list(Path(os.environ["XDG_CACHE_HOME"]).rglob("*.sqlite"))


@pytest.mark.parametrize("seed", range(4))
def test_warm_cold_and_single_file_runs_agree_over_random_changes(sandbox, seed, monkeypatch):
    monkeypatch.setattr(searches, "FILES_WORTH_REMEMBERING", 1)
    rng = random.Random(seed)
    sandbox.write({"pyproject.toml": ""} | {name: texts[0] for name, texts in VERSIONS.items()})
    rules = set()
    for _ in range(30):
        name, other = rng.sample(sorted(VERSIONS), 2)
        path, action = sandbox.root / name, rng.random()
        if action < 0.7 or not path.exists():
            sandbox.write({name: rng.choice(VERSIONS[name])})
            os.utime(path, (1, 1))  # Times say nothing about content.
        elif action < 0.85:
            path.unlink()
        else:
            path.replace(sandbox.root / other)
        warm = results(sandbox)
        assert warm == results(sandbox, cache=False)
        assert warm[2] == []
        for path in {finding["path"] for finding in warm[0]}:
            assert results(sandbox, path)[0] == [f for f in warm[0] if f["path"] == path]
        rules |= {finding["rule"] for finding in warm[0]}
    assert len(rules) >= 2


@pytest.fixture
def parsed(monkeypatch):
    paths = []

    def counting(path, *rest):
        paths.append(path)
        return collector.collect_file(path, *rest)

    monkeypatch.setattr(workers, "collect_file", counting)
    return paths


def test_only_changed_files_are_read_again_until_docfix_changes(sandbox, parsed, monkeypatch):
    sandbox.write({"a.py": typo(), "b.py": ""}).findings()
    parsed.clear()
    sandbox.write({"b.py": "x = 1\n"}).findings()
    assert set(parsed) == {"b.py"}
    monkeypatch.setattr(cache, "_reader_fingerprint", lambda: b"another docfix")
    sandbox.findings()
    assert set(parsed) == {"a.py", "b.py"}


def test_a_search_passes_over_only_the_contents_that_it_has_seen(sandbox, monkeypatch):
    monkeypatch.setattr(searches, "FILES_WORTH_REMEMBERING", 1)
    searched, real = [], searches.searchable
    monkeypatch.setattr(searches, "searchable", lambda raw: searched.append(raw) or real(raw))

    def holding(wanted):
        found = []

        def find(project):
            found.extend(project.search(wanted, project.targets))
            return []

        searched.clear()
        toy = Codemod("toy", "", find, (Collector("toy", text_of, str),))
        Engine([sandbox.root], Options(select=("toy",)), extra_codemods=[toy]).findings()
        return found

    sandbox.write({"a.py": "hay", "b.py": "pin", "c.py": "straw"})
    assert holding("pin") == holding("pin") == ["b.py"]
    assert searched == [b"pin"]
    sandbox.write({"a.py": "a_pin", "b.py": "PIN"})
    assert holding("pin") == holding(re.compile(b"pin")) == ["a.py"]
    assert holding(re.compile(b"pin", re.IGNORECASE)) == ["a.py", "b.py"]


def test_a_changed_plugin_is_run_again(sandbox, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    sandbox.write({"a.py": ""})
    for word in ("first", "second!"):
        (tmp_path / "toy_plugin.py").write_text(f"def collect(file):\n    return {word!r}\n")
        monkeypatch.delitem(__import__("sys").modules, "toy_plugin", raising=False)
        cache.package_fingerprint.cache_clear()
        words = Collector("toy", __import__("toy_plugin").collect, str)

        def find(project, words=words):
            return [
                Finding("toy", path, Span(0, 0), said) for path, said in project.collected(words)
            ]

        engine = Engine([sandbox.root], Options(), extra_codemods=[Codemod("toy", "", find)])
        assert [finding.message for finding in engine.findings()] == [word]


def test_changed_settings_take_effect(sandbox):
    assert sandbox.write({"a.py": typo()}).findings()
    assert sandbox.write({"docfix.toml": 'ignore = ["param-name"]'}).findings() == []


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_cache_changes_nothing(sandbox, seed, monkeypatch):
    monkeypatch.setattr(searches, "FILES_WORTH_REMEMBERING", 1)
    rng = random.Random(seed)
    wanted = results(sandbox.write({f"m{n}.py": typo() for n in range(8)}))
    (database,) = databases()
    raw = bytearray(database.read_bytes())
    for at in rng.sample([n for n, byte in enumerate(raw) if byte], 2 ** (seed % 7)):
        raw[at] = rng.randrange(256)
    database.write_bytes(raw[: rng.choice([len(raw), len(raw), len(raw) // 2])])
    assert results(sandbox) == results(sandbox) == wanted


def test_a_cache_that_cannot_be_written_changes_nothing(sandbox, tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert len(sandbox.write({"a.py": typo()}).findings()) == 1


def test_runs_can_share_a_cache(sandbox):
    sandbox.write({f"m{n}.py": typo() for n in range(20)})
    with ThreadPoolExecutor(3) as pool:
        outputs = set(pool.map(lambda _: sandbox.run("check", status=1).stdout, range(3)))
    assert outputs == {sandbox.run("check", "--no-cache", status=1).stdout}


def test_no_cache_leaves_none(sandbox):
    sandbox.write({"a.py": typo()}).findings(cache=False)
    assert databases() == []


def test_the_size_is_bounded(sandbox, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 30_000)
    for number in range(6):
        monkeypatch.setattr(cache.Cache, "_bytes_until_pruning", 0)
        sandbox.write({f"p{number}/a.py": typo()}).findings(f"p{number}")
    assert 0 < sum(path.stat().st_size for path in databases()) <= 30_000


def test_macros_and_the_settings_of_mkdocs_are_read_once(sandbox, monkeypatch):
    def read():
        engine = sandbox.engine()
        found = list(macros.project_macros(engine.project)), Sites(engine.project).mkdocs_folders
        engine.findings()  # That saves the cache.
        return found

    sandbox.write({"a.h": "#define TWICE(n) (2 * n)\n", "mkdocs.yml": "docs_dir: pages\n"})
    defines, folders = read()
    assert [(each.name, each.parameters) for each in defines] == [("TWICE", ("n",))]
    assert folders == {"mkdocs.yml": "pages"}
    monkeypatch.setattr(macros, "defines", None)
    monkeypatch.setattr(mkdocs_conf, "_yaml", None)
    assert read() == (defines, folders)
