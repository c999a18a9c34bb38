"""The rest of a rename whose definition has the new name already."""

from docfix.core.text import splice
from docfix.follow.finish import finish_rename


def finished(sandbox, files, old, new):
    """Give the files that would change, and the notes on places to check."""
    engine = sandbox.write(files).engine()
    found = finish_rename(engine.project, old, new, engine.as_if)
    if found is None:
        return None
    edits, risks = found[1].edits, found[1].risks
    paths = {edit.path for edit in edits}
    texts = {p: splice(files[p], [edit for edit in edits if edit.path == p]) for p in paths}
    return texts, [risk.path for risk in risks]


def test_uses_of_both_names_in_one_file(sandbox):
    files = {
        "kiln.py": "def bake(pots): ...\n",
        "use.py": "import kiln\nkiln.bake(1)\nkiln.fire_batch(2)\nkiln.bake(3)\n",
    }
    wanted = {"use.py": files["use.py"].replace("fire_batch", "bake")}
    assert finished(sandbox, files, "kiln.fire_batch", "bake") == (wanted, [])


def test_a_parameter(sandbox):
    files = {"kiln.py": "def bake(soak): ...\n\nbake(hold=1)\nbake(soak=dict(hold=2))\n"}
    wanted = {"kiln.py": files["kiln.py"].replace("hold=1", "soak=1")}
    assert finished(sandbox, files, "bake(hold)", "soak") == (wanted, [])


def test_nothing_unless_old_is_gone_and_new_exists(sandbox):
    files = {"kiln.py": "def bake(): ...\ndef fire(): ...\n"}
    assert finished(sandbox, files, "fire", "bake") is None
    assert finished(sandbox, files, "roast", "grill") is None
    assert finished(sandbox, files, "roast", "bake") is None


def test_a_module(sandbox):
    files = {
        "kiln/__init__.py": "from .glazes import Glaze\n",
        "kiln/coats.py": "class Glaze: ...\n",
        "a.py": "import kiln.glazes\nfrom kiln import glazes\n\nkiln.glazes.Glaze(glazes.Glaze)\n",
        "b.py": "from kiln import glazes\n\ncoats = glazes.Glaze()\n",
        "README.md": "`kiln.glazes.Glaze` is in [it](kiln/glazes.py).\n",
        "tox.ini": "module = kiln.glazes\n",
        "c.py": "def count(kiln):\n    return kiln.glazes\n",
        "d.py": "patch('kiln.glazes.Glaze')\nopen('kiln.glazes.json')\n",
    }
    wanted = {
        p: files[p].replace("glazes", "coats") for p in ("kiln/__init__.py", "a.py", "README.md")
    }
    wanted["b.py"] = files["b.py"].replace("import glazes", "import coats as glazes")
    wanted["d.py"] = files["d.py"].replace("glazes.Glaze", "coats.Glaze")
    assert finished(sandbox, files, "kiln.glazes", "coats") == (wanted, ["c.py", "d.py", "tox.ini"])
