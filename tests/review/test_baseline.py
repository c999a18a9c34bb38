import json

import pytest

from docfix import workspace
from docfix.core.errors import DocfixError
from docfix.engine import baseline
from docfix.engine.baseline import FILE_NAME


def function(name, description="Some."):
    return f'def {name}(length):\n    """Cut.\n\n    :param lenght: {description}\n    """\n'


def record(sandbox, *paths):
    engine = sandbox.engine(*paths)
    findings, skipped = engine.all_findings(), {problem.path for problem in engine.skipped}
    renewed = baseline.load(engine.root).renewed(engine.project, findings, skipped, engine.is_on)
    workspace.write(engine.root, renewed.changes())


def reject(sandbox, index):
    engine = sandbox.engine(baseline=False)
    entry = baseline.entry_of(engine.project, engine.findings()[index])
    workspace.write(engine.root, baseline.load(engine.root).rejecting([entry]).changes())


def stored(sandbox, table):
    return [entry["symbol"] for entry in json.loads(sandbox.read(FILE_NAME))[table]]


def reported(sandbox, **options):
    return [finding.symbol for finding in sandbox.findings(**options)]


def test_a_project_adopts_docfix_at_once(sandbox):
    sandbox.write({"b.py": function("z") + function("é"), "a.py": function("a")})
    assert b"3 findings as debt" in sandbox.run("baseline").stderr
    lines = sandbox.read(FILE_NAME).splitlines()
    assert lines[:3] == ["{", '  "version": 1,', '  "debt": [']
    assert [json.loads(line.rstrip(","))["symbol"] for line in lines[3:6]] == ["a", "z", "é"]
    sandbox.run("check")
    assert sandbox.apply().changes == []
    assert len(sandbox.apply(baseline=False).applied) == 3
    assert b"0 findings as debt; the debt was 3" in sandbox.run("baseline").stderr


def test_debt_survives_moved_and_reworded_lines_and_hides_nothing_new(sandbox):
    record(sandbox.write({"a.py": function("old")}))
    sandbox.write({"a.py": "import os\n" + function("new") + function("old", "Other words.")})
    assert reported(sandbox) == ["new"]


def test_a_new_twin_of_recorded_debt_is_the_one_reported(sandbox):
    record(sandbox.write({"a.py": function("f")}))
    sandbox.write({"a.py": function("f", "Added.") + function("f")})
    (finding,) = sandbox.findings()
    assert sandbox.read("a.py")[finding.span.end :].startswith(": Added.")


def test_no_baseline_brings_back_debt_but_not_rejections(sandbox):
    record(sandbox.write({"a.py": function("kept") + function("refused")}))
    reject(sandbox, 1)
    assert (reported(sandbox), reported(sandbox, baseline=False)) == ([], ["kept"])
    record(sandbox)
    assert (stored(sandbox, "debt"), stored(sandbox, "rejected")) == (["kept"], ["refused"])


def test_a_rejection_outlasts_a_time_in_which_its_rule_is_off(sandbox):
    record(sandbox.write({"a.py": function("refused")}))
    reject(sandbox, 0)
    record(sandbox.write({"docfix.toml": 'ignore = ["param-name"]'}))
    assert stored(sandbox, "rejected") == ["refused"]


def test_a_rejected_twin_is_never_the_one_fixed(sandbox):
    sandbox.write({"a.py": function("f", "First.") + function("f", "Second.")})
    reject(sandbox, 1)
    sandbox.apply()
    assert "length: First." in sandbox.read("a.py")
    assert "lenght: Second." in sandbox.read("a.py")
    sandbox.write({"a.py": function("f", "Reworded.")})
    assert sandbox.apply().changes == []


def test_entries_go_only_where_docfix_has_looked(sandbox):
    names = ("fixed", "broken", "outside", "deleted", "refused")
    record(sandbox.write({f"{name}.py": function(name) for name in names}))
    reject(sandbox, -1)
    (sandbox.root / "deleted.py").unlink()
    sandbox.write({"fixed.py": "", "refused.py": "", "outside.py": "", "broken.py": b"\0"})
    record(sandbox, "fixed.py", "broken.py", "refused.py")
    assert (stored(sandbox, "debt"), stored(sandbox, "rejected")) == (["broken", "outside"], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_read_however_an_editor_saved_it(sandbox, encoding):
    record(sandbox.write({"a.py": function("f", "Caf\xe9.").encode("latin-1")}))
    saved = sandbox.read(FILE_NAME).replace("\n", "\r\n").encode(encoding)
    sandbox.write({FILE_NAME: saved})
    assert reported(sandbox) == []
    record(sandbox)
    assert sandbox.snapshot()[FILE_NAME] == saved


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "is not JSON"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
        ('{"version": 2, "other": 1}', "version 2 needs another docfix"),
        ('{"version": 1, "debt": [{"path": "a.py"}]}', "missing required field `rule`"),
        ("[]", "Expected `object`"),
    ],
)
def test_a_broken_file_is_named_with_the_cause(sandbox, text, cause):
    with pytest.raises(DocfixError, match=f"{FILE_NAME}: .*{cause}"):
        sandbox.write({FILE_NAME: text}).findings()


def move(sandbox, old, new):
    (sandbox.root / new).parent.mkdir(parents=True, exist_ok=True)
    (sandbox.root / old).rename(sandbox.root / new)


def paths(sandbox, table):
    return [entry["path"] for entry in json.loads(sandbox.read(FILE_NAME))[table]]


@pytest.mark.parametrize("way", ["git mv", "mv in git", "mv"])
def test_debt_and_rejections_follow_a_moved_file(sandbox, way):
    record(sandbox.write({"a.py": function("kept") + function("refused")}))
    reject(sandbox, 1)
    if way != "mv":
        sandbox.commit()
    if way == "git mv":
        sandbox.git("mv", "a.py", "b.py")
    else:
        move(sandbox, "a.py", "b.py")
    assert (reported(sandbox), reported(sandbox, baseline=False)) == ([], ["kept"])
    assert sandbox.findings("b.py") == []
    sandbox.run("baseline")
    assert (paths(sandbox, "debt"), paths(sandbox, "rejected")) == (["b.py"], ["b.py"])
    assert stored(sandbox, "rejected") == ["refused"]


def test_a_move_hides_nothing_new_and_a_copy_is_no_move(sandbox):
    record(sandbox.write({"a.py": function("moved"), "stays.py": function("copied")}))
    (sandbox.root / "a.py").unlink()
    sandbox.write({"b.py": function("moved", "Reworded.") + function("new")})
    sandbox.write({"c.py": function("copied"), "d.py": function("moved", "Again.")})
    assert reported(sandbox) == ["new", "copied", "moved"]


def test_twins_in_a_moved_folder_keep_their_own_entries(sandbox):
    twins = ("old/one/a.py", "old/two/a.py", "old/two/b.py", "stays.py")
    record(sandbox.write(dict.fromkeys(twins, function("f"))))
    reject(sandbox, 1)
    move(sandbox, "old", "new")
    record(sandbox)
    assert paths(sandbox, "rejected") == ["new/two/a.py"]
    assert paths(sandbox, "debt") == ["new/one/a.py", "new/two/b.py", "stays.py"]


def test_an_entry_follows_though_its_message_names_the_module(sandbox):
    record(sandbox.write({"old.py": function("f")}))
    sandbox.write({FILE_NAME: sandbox.read(FILE_NAME).replace("`f` has", "`old.f` has")})
    assert reported(sandbox) == ["f"]
    move(sandbox, "old.py", "new.py")
    assert reported(sandbox) == []


def test_the_entry_of_a_deleted_page_does_not_hide_the_same_link_in_a_new_one(sandbox):
    sandbox.write({"pkg/__init__.py": "", "old.rst": "See :func:`pkg.gone`.\n"})
    record(sandbox)
    (sandbox.root / "old.rst").unlink()
    sandbox.write({"new.rst": "Call :func:`pkg.gone` first.\n"})
    assert paths(sandbox, "debt") == ["old.rst"]
    assert [finding.path for finding in sandbox.findings()] == ["new.rst"]


def test_entries_stay_when_their_file_moved_to_where_docfix_has_not_looked(sandbox):
    record(sandbox.write({"a.py": function("kept") + function("refused"), "other.py": ""}))
    reject(sandbox, 1)
    move(sandbox, "a.py", "src/b.py")
    record(sandbox, "other.py")
    assert (reported(sandbox), reported(sandbox, baseline=False)) == ([], ["kept"])


@pytest.mark.parametrize("table", ["debt", "rejected"])
@pytest.mark.parametrize(("word", "left"), [("Size", []), ("Other", ["f"])])
def test_an_entry_holds_when_its_stale_name_is_read_as_a_first_word(sandbox, table, word, left):
    line = "/// \\param Size of a row"
    entry = {"path": "a.h", "rule": "param-name", "symbol": "f", "text": line}
    entry["message"] = f"`f` has no parameter `{word}`"
    sandbox.write({"a.h": f"{line}\nvoid f(int size);\n"})
    assert "instead of a name" in sandbox.findings()[0].message
    sandbox.write({FILE_NAME: json.dumps({"version": 1, table: [entry]})})
    assert reported(sandbox) == left
