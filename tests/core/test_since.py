from sandbox import typo

CLEAN = typo("fresh").replace("timeuot", "timeout")


def symbols(sandbox, ref="HEAD"):
    return [finding.symbol for finding in sandbox.findings(since=ref)]


def test_old_findings_stay_out_when_their_lines_or_files_move(sandbox):
    sandbox.write({"a.py": typo(), "b.py": typo("moved") + "# More.\n" * 9}).commit()
    sandbox.write({"a.py": "import os\n\n" + typo()}).git("mv", "b.py", "c.py")
    assert symbols(sandbox) == []


def test_a_renamed_parameter_points_at_the_docs_left_behind(sandbox):
    sandbox.write({"a.py": typo() + CLEAN}).commit()
    sandbox.write({"a.py": typo() + CLEAN.replace("timeout)", "timeouts)")})
    assert symbols(sandbox) == ["fresh"]


def test_a_touched_finding_and_an_untracked_file_count(sandbox):
    sandbox.write({"a.py": typo()}).commit()
    sandbox.write({"a.py": typo().replace("to wait", "to go"), "b.py": typo("new")})
    assert symbols(sandbox) == ["connect", "new"]


def test_evidence_that_was_deleted_counts(sandbox):
    files = {
        "shop/__init__.py": "from .money import round_price\n",
        "a.rst": ":func:`shop.round_price`\n",
    }
    sandbox.write(files | {"shop/money.py": "def round_price(): ...\n"}).commit()
    sandbox.write({"shop/__init__.py": ""})
    assert [finding.path for finding in sandbox.findings(since="HEAD")] == ["a.rst"]


def test_what_the_base_branch_did_later_does_not_count(sandbox):
    sandbox.write({"a.py": typo()}).commit().git("branch", "topic")
    sandbox.write({"a.py": ""}).commit().git("branch", "base")
    sandbox.git("checkout", "-q", "topic")
    assert symbols(sandbox, "base") == []
