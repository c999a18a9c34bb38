import json
import os
import subprocess

import pexpect
import pytest

from docfix import __version__
from sandbox import DOCFIX, typo

UNSAFE = "/** \\param[in] the points to work on */\nvoid setInput(const Cloud& cloud);\n"


def report(sandbox, *arguments):
    return json.loads(sandbox.run("check", "--format", "json", *arguments, status=None).stdout)


def paths(sandbox, *arguments):
    return [finding["path"] for finding in report(sandbox, *arguments)["findings"]]


def test_version_and_rules(sandbox):
    assert sandbox.run("--version").stdout.decode() == f"docfix {__version__}\n"
    assert b"param-name" in sandbox.run("rules").stdout


def test_text_shows_the_place_the_evidence_and_the_edit(sandbox):
    done = sandbox.write({"a.py": typo()}).run("check", status=1)
    shown = done.stdout.decode()
    assert shown.startswith("a.py:5:12: param-name ")
    assert "      5 |     :param timeuot: Seconds to wait.\n        |            ^^^^^^^\n" in shown
    assert "      1 | def connect(host, timeout):" in shown
    assert "+    :param timeout: Seconds to wait." in shown
    assert b"`docfix apply` makes 1 safe fix" in done.stderr


def test_json_edits_are_spans_of_the_files_bytes(sandbox):
    raw = b"\xef\xbb\xbf" + ("# caf\u00e9\n" + typo()).replace("\n", "\r\n").encode()
    (finding,) = report(sandbox.write({"a.py": raw}))["findings"]
    (edit,) = finding["fixes"][0]["edits"]
    assert (finding["line"], finding["column"]) == (6, 12)
    assert (raw[edit["start"] : edit["end"]], edit["text"]) == (b"timeuot", "timeout")


def test_summary_says_what_more_could_be_done(sandbox):
    said = sandbox.write({"a.py": typo(), "b.h": UNSAFE}).run("apply").stderr.decode()
    assert "Made 1 fix in 1 file; 1 finding left." in said
    assert "--unsafe` adds 1 fix" in said
    assert "-i` offers 1 fix" in said


@pytest.mark.parametrize(("bar", "status"), [("safe", 0), ("unsafe", 1), ("any", 1)])
def test_fail_on(sandbox, bar, status):
    done = sandbox.write({"b.h": UNSAFE}).run("check", "--fail-on", bar, status=status)
    assert b"param-name" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "gone.py"], "gone.py: No such file"),
        (["check", "--select", "param-nam"], "did you mean 'param-name'?"),
        (["apply", "--jobs", "0"], "--jobs"),
        (["check", "--format", "xml"], "--format"),
        (["explain", "units"], "did you mean 'unit'?"),
        (["check", "--since", "--help"], "git knows no commit"),
    ],
)
def test_a_wrong_call_has_status_2(sandbox, arguments, said):
    assert said in sandbox.run(*arguments, status=2).stderr.decode()


@pytest.mark.parametrize(
    ("name", "raw", "cause"),
    [
        ("x.py", b"\0\1\2", "binary"),
        ("x.h", b"\0\1\2", "binary"),
        ("x.py", b"# coding: klingon\n", "unknown encoding, klingon"),
        ("x.py", b"# coding: zlib\n", "unknown encoding, zlib"),
        ("x.py", b"x = 1\ndef f(:\n", "syntax error at line 2"),
        ("x.py", b"#" * (4 * 2**20 + 1), "larger than 4 MiB"),
        (
            "x.py",
            b"".join(b" " * n + b"class A:\n" for n in range(150)) + b" " * 150 + b"x=1",
            "nests",
        ),
        (
            "x.h",
            b"/** \\param a A */\nvoid f(int a);" + b"namespace a {" * 500 + b"}" * 500,
            "nests",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_skipped_and_the_run_goes_on(sandbox, name, raw, cause):
    sandbox.write({"a.py": typo(), name: raw})
    for _cold_then_warm in range(2):
        (skipped,) = report(sandbox)["skipped"]
        assert skipped["path"] == name
        assert cause in skipped["reason"]
    said = sandbox.run("apply").stderr.decode()
    assert f"skipped {name}" in said
    assert "1 file skipped" in said
    assert "timeuot" not in sandbox.read("a.py")


def test_an_unreadable_file_is_skipped(sandbox, monkeypatch):
    def refuse(path, *_, **__):
        raise PermissionError(13, "Permission denied", path)

    monkeypatch.setattr("docfix.project.store._contents", refuse)
    engine = sandbox.write({"a.py": typo()}).engine()
    assert engine.findings() == []
    assert [problem.reason for problem in engine.skipped] == ["cannot be read: Permission denied"]


def test_a_fault_in_a_reader_costs_only_its_file(sandbox, monkeypatch):
    monkeypatch.setattr("docfix.languages.cpp.outline.scan", lambda code: [][0])
    engine = sandbox.write({"a.py": typo(), "b.h": UNSAFE}).engine()
    assert [finding.path for finding in engine.findings()] == ["a.py"]
    assert [problem.path for problem in engine.skipped] == ["b.h"]


def test_links_are_not_followed_out_of_the_project(sandbox, tmp_path):
    (tmp_path / "outside.py").write_text(typo())
    sandbox.write({"a.py": typo()}).git("init", "-q")
    (sandbox.root / "out.py").symlink_to(tmp_path / "outside.py")
    (sandbox.root / "in.py").symlink_to("a.py")
    assert paths(sandbox) == paths(sandbox, "in.py") == ["a.py"]
    assert [each["path"] for each in report(sandbox, "out.py")["skipped"]] == ["out.py"]


@pytest.mark.parametrize("in_git", [True, False])
def test_ignored_excluded_vendored_and_generated_files(sandbox, in_git):
    names = ["a.py", "build/b.py", "old/c.py", "third_party/d.py", "zlib_vendor/f.py"]
    sandbox.write(dict.fromkeys(names, typo()) | {".gitignore": "build/\n"})
    sandbox.write({"3rd/g.py": typo(), "e.py": "# @generated\n" + typo()})
    if in_git:
        sandbox.git("init", "-q")
    assert paths(sandbox, "--exclude", "old") == ["a.py"]
    sandbox.write({"docfix.toml": "skip-vendored = false\nskip-generated = false"})
    expected = ["3rd/g.py", "a.py", "e.py", "old/c.py", "third_party/d.py", "zlib_vendor/f.py"]
    assert paths(sandbox) == expected


@pytest.mark.parametrize("name", ["with space/a b.py", "caf\u00e9.py", 'q"\\.py', "tab\t.py"])
def test_git_takes_the_preview_for_any_file_name(sandbox, name):
    sandbox.write({name: typo().removesuffix("\n")}).git("init", "-q")
    sandbox.git("apply", stdin=sandbox.run("apply", "--dry-run").stdout)
    assert sandbox.read(name) == typo().removesuffix("\n").replace("timeuot", "timeout")


def test_workers_give_the_same_findings_as_one_process(sandbox):
    sandbox.write({f"m{n}.py": typo() + "#" * 40_000 for n in range(20)})
    alone, shared = (report(sandbox, "--no-cache", "--jobs", jobs) for jobs in "12")
    assert len(alone["findings"]) == 20
    assert alone == shared


def test_a_closed_pipe_is_quiet(sandbox):
    sandbox.write({"a.py": typo()})
    for arguments in (["check"], ["apply", "--dry-run"], ["rules"]):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            [*DOCFIX, *arguments], cwd=sandbox.root, stdout=writer, stderr=subprocess.PIPE
        )
        os.close(writer)
        assert done.stderr == b""


def test_a_terminal_gets_the_changed_words_marked(sandbox, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    sandbox.write({"a.py": typo()})
    shown = pexpect.spawn(DOCFIX[0], [*DOCFIX[1:], "apply", "--dry-run"], cwd=sandbox.root).read()
    assert b"\x1b[31;7mtimeuot\x1b[0m" in shown
    assert b"\x1b[32;7mtimeout\x1b[0m" in shown


def test_shell_completion_offers_commands_and_rules(sandbox, monkeypatch):
    monkeypatch.setenv("_DOCFIX_COMPLETE", "complete_bash")
    for words, offered in [
        ("docfix ap", "apply"),
        ("docfix check --select unit,cro", "unit,cross-ref"),
    ]:
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        assert sandbox.run().stdout.decode().split() == [offered]


def test_subprojects_and_the_folders_of_a_top_level_dependencies_are_vendored(sandbox):
    own = ["app/dependencies/auth/a.py", "dependencies/b.py"]
    sandbox.write(dict.fromkeys([*own, "dependencies/zip/c.py", "subprojects/zip/d.py"], typo()))
    assert paths(sandbox) == own


def test_a_bundled_gtest_is_vendored_and_a_folder_of_own_tests_is_not(sandbox):
    bundled = [
        "waflib/f.py",
        "contrib/gtest/a.py",
        "libraries/gtest/a.py",
        "tpls/d.py",
        "mill_thirdparty/e.py",
        "test/gmock-1.7.0/b.py",
    ]
    sandbox.write(dict.fromkeys([*bundled, "test/gtest/c.py"], typo()))
    assert paths(sandbox) == ["test/gtest/c.py"]


@pytest.mark.parametrize(("licence", "is_read"), [("Apache License", False), ("Mozilla", True)])
def test_a_part_of_another_work_under_another_licence_is_vendored(sandbox, licence, is_read):
    source = "# This file is part of Gears.\n# Under the Mozilla Public License.\n" + typo()
    own, inner = ["gears/a.py", "mill/core/b.py"], "mill/core/Gears/c.py"
    sandbox.write(dict.fromkeys([*own, inner], source) | {"LICENSE": licence})
    assert paths(sandbox) == sorted(own + [inner] * is_read)


@pytest.mark.parametrize("mark", ["A lexical scanner generated by flex", "A Bison parser, made by"])
def test_the_output_of_a_parser_generator_is_generated(sandbox, mark):
    source = "/// \\param timeuot How long.\nvoid wait(int timeout);\n"
    assert paths(sandbox.write({"a.c": f"/* {mark} */\n\n{source}", "b.c": source})) == ["b.c"]


def test_a_generator_may_shout_only_half_of_its_warning(sandbox):
    sandbox.write({"a.py": typo(), "b.py": "# DO NOT modify this file.\n" + typo()})
    sandbox.write({"c.py": "# Do not edit this file.\n" + typo()})
    assert paths(sandbox) == ["a.py"]
