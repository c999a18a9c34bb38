import pytest

ONLY = {"select": ("name-drift",)}
PROJECT = {
    "io.cc": """
        void Init() {
          Table().def("io.read_block", Read).def("io.conv2d", Conv).def("io.sort", Sort);
        }
        #define REGISTER_MATH(name) Table().def("io." #name, name)
        MATH_REGISTER(sqrt);
        #define ADD(name) Table().def("io." #name, name)
        ADD(sorts);
        REG("io.decode", Decode);
        PYBIND11_MODULE(_fast, m) { m.def("checksum", &Sum); }
        """,
    "pkg/__init__.py": "",
    "pkg/_api.py": 'fill("io", __name__)\ndef read_blocks(): ...\n',
}


@pytest.mark.parametrize(
    ("code", "stray", "meant"),
    [
        ('get_global_func("io.read_blok")', "blok", "block"),
        ('get_global_func("io.readBlock")', "readBlock", "read_block"),
        ('get_global_func("oi.read_block")', "oi", "io"),
        ("from . import _api\n_api.raed_block()", "raed", "read"),
        ("from pkg import _api as api\napi.raed_block()", "raed", "read"),
        ("from ._fast import cheksum", "cheksum", "checksum"),
        ("import _fast\n_fast.checksums()", "checksums", "checksum"),
    ],
)
def test_a_near_miss_is_corrected(sandbox, code, stray, meant):
    sandbox.write(PROJECT | {"pkg/a.py": code}).apply(unsafe=True, **ONLY)
    assert sandbox.read("pkg/a.py") == code.replace(stray, meant)


@pytest.mark.parametrize(
    "code",
    [
        'get_global_func("io.read_block")',
        'get_global_func("io.write_page")',
        'get_global_func("io.conv3d")',
        'get_global_func("io.sqrt")',
        'get_global_func("io.isort")',
        'get_global_func("io.sorts")',
        'get_global_func("io.encode")',
        'print("io.read_blok")',
        'register_func("io.read_blok", f)\nget_global_func("io.read_blok")',
        "from . import _api\n_api.read_blocks()",
        "import _other\n_other.cheksum()",
    ],
)
def test_no_near_miss(sandbox, code):
    assert sandbox.write(PROJECT | {"pkg/a.py": code}).findings(**ONLY) == []


def test_a_lookup_function_is_known_by_its_other_strings(sandbox):
    names = ["node.Leaf", "node.Branch", "node.Root", "node.Forest", "node.Cursor"]
    sandbox.write(
        {
            "a.h": "".join(f'TYPE_KEY("{name}", Base);\n' for name in names),
            "a.py": "".join(f'wrap("{name}")\n' for name in names[1:]),
            "b.py": 'wrap("node.Laef")',
        }
    ).commit()
    assert [finding.path for finding in sandbox.findings("b.py", **ONLY)] == ["b.py"]


def test_a_stray_registration_gives_way(sandbox):
    sandbox.write({"a.cc": 'REG("io.flsuh", flush);', "a.py": 'get_function("io.flush")'})
    sandbox.apply(unsafe=True, **ONLY)
    assert sandbox.read("a.cc") == 'REG("io.flush", flush);'
