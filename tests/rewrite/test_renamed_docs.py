"""What a rename makes of a name in docs: «name» is renamed, ⟦name⟧ listed, and any other left."""

import re

import pytest

from rewrite import marked
from rewrite.test_rename_command import outcome

_LISTED = re.compile(r"⟦(\w+)⟧")


def assert_renames(sandbox, old, files):
    plain = {path: _LISTED.sub(r"\1", text) for path, text in files.items()}
    rename = outcome(sandbox, plain, old)
    assert marked.edited(plain, rename.edits) == marked.after(plain, "fresh")
    listed = [
        (path, found.start() - 2 * number)
        for path, text in marked.before(files).items()
        for number, found in enumerate(_LISTED.finditer(text))
    ]
    assert sorted((risk.path, risk.span.start) for risk in rename.risks) == sorted(listed)


@pytest.mark.parametrize(
    "page",
    [
        "[below](#load)\n\n## load\n",
        "[below](#«load»)\n\n## `«load»()`\n",
        "[below][1] <a href='#load'>\n\n## load\n\n[1]: #load\n",
        "[below](#«load»)\n\n## Reading {#«load»}\n",
        "[below](#«load»)\n\n## <a id='«load»'></a>load\n",
        "## [](#⟦load⟧)\n",
        "[below](#⟦load⟧), [it](#m.«load»)\n",
    ],
)
def test_a_link_within_a_page_goes_with_its_target(sandbox, page):
    assert_renames(sandbox, "load", {"m.py": "def «load»(): ...", "a.md": page})


@pytest.mark.parametrize(
    "page",
    [
        "It fills the `⟦build⟧` directory. Remove `⟦build⟧`, then call `«build»()` or `m.«build»`.",
        "It fills the folder `⟦build⟧`. See {func}`«build»`.",
        "Set `⟦build⟧`:\n\n    export build=1\n",
        "The `«build»` function fills a directory. For each file `«build»` makes a table.",
    ],
)
def test_a_name_that_the_doc_gives_to_another_kind_is_listed(sandbox, page):
    assert_renames(sandbox, "build", {"m.py": "def «build»(): ...", "a.md": page})


def test_a_field_is_of_another_kind_only_away_from_its_class(sandbox):
    files = {
        "m.py": "class User:\n «user_id»: int  # From the ⟦user_id⟧ column.\n # See «user_id».",
        "a.md": "The response has a `⟦user_id⟧` field.",
        "b.md": "A `User` has a `«user_id»` field.",
    }
    assert_renames(sandbox, "User.user_id", files)


def test_a_name_in_another_language_is_listed(sandbox):
    page = """
        ```sh
        ⟦open_all⟧=1 tool --run m.«open_all»
        ```
        ```js
        ⟦open_all⟧(); it.⟦open_all⟧();
        ```
        ```text
        «open_all» failed
        ```
    """
    files = {"m.py": "def «open_all»(): ...", "a.md": page}
    assert_renames(sandbox, "open_all", files)


def test_a_class_of_one_word_in_another_language_is_listed(sandbox):
    page = "```js\nconst kind = ⟦Reader⟧;\n```\n"
    assert_renames(sandbox, "Reader", {"m.py": "class «Reader»: ...", "a.md": page})


def test_a_member_in_another_language_is_listed(sandbox):
    page = "```sql\nSELECT users.⟦user_id⟧\n```\n\nRead `it.«user_id»`."
    assert_renames(sandbox, "User.user_id", {"m.py": "class User:\n «user_id»: int", "a.md": page})


@pytest.mark.parametrize(
    ("path", "code", "name"),
    [("m.py", "class «Pipe»: ...", "⟦Pipe⟧"), ("m.h", "class «Pipe» {};", "«Pipe»")],
)
def test_new_is_another_language_than_python(sandbox, path, code, name):
    assert_renames(sandbox, "Pipe", {path: code, "a.md": f"Call `new {name}(url)`."})


@pytest.mark.parametrize(
    "page",
    [
        "Star us on ⟦GitHub⟧. Make a ⟦GitHub⟧ token, then use `«GitHub»()` or `«GitHub»`.",
        "It needs ⟦GitHub⟧ 14, and speaks the ⟦GitHub⟧\nAPI.",
        "The «GitHub» class makes a «GitHub». Pass the «GitHub» to it.",
        "# «GitHub»\n\n## Hosting on ⟦GitHub⟧\n",
    ],
)
def test_what_may_be_a_product_is_listed(sandbox, page):
    code = 'class «GitHub»:\n """⟦GitHub⟧ client, for the ⟦GitHub⟧ API."""'
    assert_renames(sandbox, "GitHub", {"m.py": code, "a.md": page})


@pytest.mark.parametrize("name", ["ParseError", "LazyRowReader", "Row_reader"])
def test_what_cannot_be_a_product_is_renamed(sandbox, name):
    assert_renames(sandbox, name, {"m.py": f"class «{name}»: ...  # Mind «{name}» here."})


@pytest.mark.parametrize(
    "words",
    [
        "Like :func:`write`'s `⟦size⟧`.",
        "Like the `⟦size⟧` argument of `write`, or `⟦size⟧` in `write()`.",
        "Like ``⟦size⟧`` of :meth:`~io.File.write`.",
        "`read`'s `«size»`, which is the `«size»` of `data`.",
    ],
)
def test_another_functions_parameter_is_listed(sandbox, words):
    code = f'def read(data, «size»):\n """Read.\n\n :param «size»: {words}\n """'
    assert_renames(sandbox, "read(size)", {"m.py": code})


@pytest.mark.parametrize(
    "doc",
    [
        "Attributes:\n     «state»: Its state.",
        "Attributes\n ----------\n «state» : int",
        ":ivar «state»: Where it is.\n :vartype «state»: int",
        ":ivar «state»: Where it is.\n :type «state»: int",
        "Args:\n     «state»: Where it is.",
        ":param «state»: Where it is.\n :type «state»: int",
    ],
)
def test_the_entries_of_a_field(sandbox, doc):
    code = f'@dataclass\nclass Job:\n """A job.\n\n {doc}\n """\n «state»: int\n'
    other = code.replace("Job", "Other").replace("«state»", "state")
    files = {"m.py": f"from dataclasses import dataclass\n{code}{other}"}
    assert_renames(sandbox, "Job.state", files)


@pytest.mark.parametrize("name", ["state", "job_state"])
def test_the_entry_of_a_written_parameter_stays(sandbox, name):
    code = f'''
        class Job:
            """A job.

            Args:
                {name}: Where it starts.

            Attributes:
                «{name}»: Where it is.
            """
            def __init__(self, {name}):
                """:ivar «{name}»: Where it is."""
                self.«{name}» = {name}
    '''
    assert_renames(sandbox, f"Job.{name}", {"m.py": code})


def test_the_entry_of_a_modules_variable(sandbox):
    code = '"""Limits.\n\nAttributes:\n    «limit»: How many.\n"""\n«limit» = 1'
    assert_renames(sandbox, "limit", {"m.py": code})


TYPES = [
    "Args:\n     r (list[«Reader»]): The Reader.\n\n Returns:\n     «Reader»: The same.",
    ":type r: «Reader»\n :rtype: list of «Reader»",
    "Parameters\n ----------\n r : «Reader» or {'Reader'}",
    "Raises:\n     «Reader»: Always.",
    ":raises «Reader»: Always.",
]


@pytest.mark.parametrize("doc", TYPES)
def test_the_types_of_entries(sandbox, doc):
    code = f'def f(r):\n """Use it.\n\n {doc}\n """'
    files = {
        "m.py": f"class «Reader»: ...\n{code}",
        "foreign.py": "from other import Reader\n" + code.replace("«Reader»", "Reader"),
        "unbound.py": code.replace("«Reader»", "⟦Reader⟧"),
    }
    assert_renames(sandbox, "Reader", files)


@pytest.mark.parametrize(
    ("old", "files"),
    [
        ("Invalid", {"a.h": "struct «Invalid» {};\n/// @throws «Invalid» Always.\nvoid f();"}),
        ("OldBox", {"m.py": "class «OldBox»: ...", "n.py": 'def f(): """:rtype: «OldBox»"""'}),
        ("path", {"m.py": 'class «path»: ...\ndef f(): """:rtype: ⟦path⟧ or str"""'}),
        ("path", {"m.py": 'def «path»(): ...\ndef f(): """:rtype: path or str"""'}),
    ],
)
def test_other_types_of_entries(sandbox, old, files):
    assert_renames(sandbox, old, files)


def test_what_autodoc_and_see_also_list(sandbox):
    code = '''
        def «load»(): ...
        def save():
            """Save.

            See Also
            --------
            «load» : What you load with.
            """
        class Job:
            def load(self): ...
    '''
    page = """
        .. automodule:: m
           :members: «load», save
           :exclude-members: save,
              «load»
           :synopsis: load things

        .. autoclass:: m.Job
           :members: load
    """
    assert_renames(sandbox, "m.load", {"m.py": code, "a.rst": page})


def test_the_comment_that_closes_a_namespace(sandbox):
    code = """
        namespace «util» {
        int f();  // A util of ours.
        }  // namespace «util»
        namespace «util» { namespace inner {
        }} /* end «util»::inner */
        namespace «util» {
        }  // «util», with the util functions
    """
    assert_renames(sandbox, "util", {"a.h": code})


def test_the_comment_of_a_class_means_its_own_member(sandbox):
    code = """
        /// Call «pour»() first.
        struct Buf { void «pour»(); };
        /// Call ⟦pour⟧() last.
        struct Jug {};
    """
    assert_renames(sandbox, "Buf::pour", {"a.h": code})


@pytest.mark.parametrize(
    ("old", "files"),
    [
        ("load", {"m.py": 'def «load»(): """Like ``pickle.load``, and ``other.⟦load⟧``."""'}),
        (
            "load",
            {
                "p/m.py": "def «load»(): ...  # `email.⟦load⟧`",
                "p/email.py": "",
                "p/__init__.py": "",
            },
        ),
        ("Q.dump", {"m.py": "class Q:\n def «dump»(self): ...  # `json.dump`, `queue.⟦dump⟧`"}),
    ],
)
def test_a_path_into_pythons_own_library_is_no_place(sandbox, old, files):
    assert_renames(sandbox, old, files)
