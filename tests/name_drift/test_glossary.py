import re

ONLY = {"select": ("name-drift",)}
GLOSSARY = {"docfix.toml": '[names]\nOldQueue = "Mailbox"\n'}


def test_a_retired_name_is_replaced_everywhere(sandbox):
    files = {
        "a.py": 'from b import OldQueue\n\nq = OldQueue("OldQueues")  # An OldQueue.\n',
        "b.h": "class OldQueue {};\n",
        "guide.md": "Make an `OldQueue`.\n",
    }
    sandbox.write(GLOSSARY | files)
    assert sandbox.apply(**ONLY).changes == []
    sandbox.apply(unsafe=True, **ONLY)
    for name, text in files.items():
        assert sandbox.read(name) == re.sub(r"OldQueue\b", "Mailbox", text)


def test_history_and_aliases_keep_it(sandbox):
    files = {
        "CHANGELOG.md": "Add `OldQueue`.",
        "a.py": "OldQueue = Mailbox",
        "b.py": "OldQueues = 1",
    }
    assert sandbox.write(GLOSSARY | files).findings(**ONLY) == []


def test_no_fix_where_the_new_name_is_taken(sandbox):
    sandbox.write(GLOSSARY | {"a.py": "class OldQueue: ...\nclass Mailbox: ...\n"})
    assert [finding.fixes for finding in sandbox.findings(**ONLY)] == [()]


def test_a_glossary_holds_for_its_own_folder(sandbox):
    files = {"sub/docfix.toml": GLOSSARY["docfix.toml"], "sub/a.py": "OldQueue", "a.py": "OldQueue"}
    assert [finding.path for finding in sandbox.write(files).findings(**ONLY)] == ["sub/a.py"]
