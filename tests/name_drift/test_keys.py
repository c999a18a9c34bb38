import pytest

from docfix.core.choices import Trust
from docfix.core.errors import DocfixError

ONLY = {"select": ("name-drift",)}
OPERATOR = """
// Waits when wait_reply is set.
void MailOp::Run() {
  auto to = Attr<List<Text>>("address");
  int wait_reply = Attr<int>("wait_reply");
  if (wait_reply) this->wait_reply = 1;
}
DEFINE_OP(mail, MailOp);
"""
C_FUNCTION = """
LIB_API int OpenTable(char const* text) {
  auto config = Parse(text);
  return Open(Need<Text>(config, "path"), config["page_size"], Limit(config));
}
int Limit(Json config) { return config["page_count"]; }
"""


def messages(sandbox, *paths):
    return [(f.path, f.message) for f in sandbox.findings(*paths, **ONLY)]


def test_the_name_in_wider_use_wins_with_its_local_and_docs(sandbox):
    caller = 'def f(g, wait_mode):\n    g.op(type="mail", a={"address": 1, "wait_mode": wait_mode})'
    sandbox.write({"mail.cc": OPERATOR, "a.py": caller})
    assert sandbox.apply(**ONLY).changes == []
    sandbox.apply(unsafe=True, **ONLY)
    wanted = OPERATOR[1:].replace("wait_reply", "wait_mode").replace(">wait_mode", ">wait_reply")
    assert (sandbox.read("mail.cc"), sandbox.read("a.py")) == (wanted, caller)


@pytest.mark.parametrize(
    "call",
    [
        'op(type="mail", attrs={"address": 1, "wait_mode": 2})',
        'op("mail", dict(address=1, wait_mode=2))',
        'def op(name, **keys): ...\nop("mail", address=1, wait_replys=2)',
        'op({"kind": "mail", "address": 1, "wait_mode": 2})',
        'op(op_type="mail", attrs={"waitReply": 2})',
        'attrs = {"address": 1}\nattrs["wait_mode"] = 2\nop("mail", attrs)',
        'op("mail", {"wait_reply": 1})\nop("mail", {"address": 1, "wait_rpely": 2})',
    ],
)
def test_a_stray_key_in_python_follows_the_reader(sandbox, call):
    sandbox.write({"mail.cc": OPERATOR, "a.py": call})
    assert [path for path, _ in messages(sandbox)] == ["a.py"]
    sandbox.apply(unsafe=True, **ONLY)
    assert sandbox.read("mail.cc") == OPERATOR[1:]
    assert sandbox.read("a.py").count("wait_reply") == call.count("wait")


@pytest.mark.parametrize(
    "call",
    [
        'op(type="mail", attrs={"address": 1})',
        'op(type="mail", attrs={"address": 1, "colour": 2})',
        'op(type="mail", attrs={"address": 1, "wait_reply": 1, "wait_mode": 2})',
        'op(type="other", attrs={"address": 1, "wait_mode": 2})',
        'op(type="mail", attrs={"wait_mode": 2})',
        'op({"address": 1, "wait_mode": 2}, label="mail")',
        'def op(name, **keys): ...\nop("mail", address=1, wait_mode=2)',
        'def op(name, wait_replys, **keys): ...\nop("mail", address=1, wait_replys=2)',
        'op("mail", address=1, wait_replys=2)',
        'op("mail", {"address": 1}, body=Letter(wait_mode=2))',
        'op("mail", {"address": 1, "wait_reply2": 2})',
        'op("mail", {"wait_reply": 1})\nop("mail", {"address": 1, "wait_mode": 2})',
        'def f():\n    a = {"address": 1, "wait_mode": 2}\ndef g(a):\n    op("mail", a)',
    ],
)
def test_no_drift(sandbox, call):
    assert messages(sandbox.write({"mail.cc": OPERATOR, "a.py": call})) == []


@pytest.mark.parametrize(
    "other",
    [
        {"mail.h": 'int Mode() { return Attr<int>("wait_mode"); }'},
        {
            "names.h": 'constexpr char kMode[] = "wait_mode";',
            "mail.h": "int Mode() { return Attr<int>(kMode); }",
        },
        {"maker.cc": 'void Maker::Common() { AddAttr<int>("wait_mode", "For all."); }'},
        {"mail.schema.json": '{"properties": {"wait_mode": {}}}'},
        {"ops.yaml": "- op: mail\n  args: (int wait_mode)"},
        {"schema.py": "class MailAttrs:\n    wait_mode: int = 0"},
    ],
)
def test_a_key_that_is_read_out_of_sight_is_no_stray(sandbox, other):
    sandbox.write({"mail.cc": OPERATOR, "a.py": 'op("mail", {"address": 1, "wait_mode": 2})'})
    assert messages(sandbox) != []
    assert messages(sandbox.write(other)) == []


@pytest.mark.parametrize(
    ("call", "found"),
    [
        ('lib.OpenTable(pack(path=p, page_bytes=1))', True),
        ('text = json.dumps({"path": p, "page_bytes": 1})\nlib.OpenTable(c_str(text))', True),
        ('lib.OpenTable(pack(path=p, page_count=1))', False),
        ('lib.CloseTable(pack(path=p, page_bytes=1))', False),
    ],
)  # fmt: skip
def test_keys_packed_for_a_c_function(sandbox, call, found):
    sandbox.write({"api.cc": C_FUNCTION, "a.py": call})
    message = "`OpenTable` is given the key `page_bytes` but reads `page_size`"
    assert messages(sandbox) == [("a.py", message)] * found


@pytest.mark.parametrize(
    ("given", "read"),
    [("min_size", "max_size"), ("pad_x", "pad_y"), ("in_type", "out_type"), ("ttl_ms", "ttl_us")],
)
def test_an_opposite_is_no_near_miss(sandbox, given, read):
    caller = f'op("mail", {{"address": 1, "{given}": 2}})'
    sandbox.write({"mail.cc": OPERATOR.replace("wait_reply", read), "a.py": caller})
    assert messages(sandbox) == []


@pytest.mark.parametrize("more", ["", "wait_mode = wait_mode"])
def test_one_file_has_the_findings_of_a_whole_run(sandbox, more):
    caller = f'op("mail", {{"address": 1, "wait_mode": 2}})\n{more}'
    sandbox.write({"mail.cc": OPERATOR, "a.py": caller}).commit()
    whole = messages(sandbox)
    assert [path for path, _ in whole] == ["mail.cc" if more else "a.py"]
    assert messages(sandbox, "a.py") + messages(sandbox, "mail.cc") == whole


@pytest.mark.parametrize(("name", "found"), [("disk", 1), ("tape", 0)])
def test_chained_keys_belong_to_their_own_registration(sandbox, name, found):
    kinds = """
        ADD_KIND("disk").option<int>("size").option<int>("heads");
        ADD_KIND("tape")
            .option<int>("size");
        """
    sandbox.write({"kinds.cc": kinds, "a.py": f'make("{name}", {{"size": 1, "head": 2}})'})
    assert len(messages(sandbox)) == found


def test_operators_in_one_file_are_told_apart_by_their_classes(sandbox):
    operators = """
        // Two operators and a gradient.
        class Up { int Run() { return Attr("from") + Attr("step_count"); } };
        class UpGradient { int Run() { return Attr("step_count"); } };
        int Down::Run() { return Attr("step_size"); }
        DEFINE_OP(up, Up);
        DEFINE_OP(up_gradient, UpGradient);
        DEFINE_OP(down, ops::Down);
        """
    caller = 'op("up", {"from": 0, "step_size": 1})\nop("down", {"step_size": 1})'
    sandbox.write({"ops.cc": operators, "a.py": caller}).apply(unsafe=True, **ONLY)
    assert sandbox.read("ops.cc").count('"step_size"') == 3


def test_trust_in_code_offers_no_fix(sandbox):
    sandbox.write({"mail.cc": OPERATOR, "a.py": 'op("mail", {"address": 1, "wait_mode": 2})'})
    assert [finding.fixes for finding in sandbox.findings(trust=Trust.CODE, **ONLY)] == [()]


IDIOM = """
[[name-drift.idioms]]
sets = 'environ\\["(?P<key>\\w+)"\\] ='
reads = 'getenv\\("(?P<key>\\w+)"\\)'
reads-in = "src/*"
"""


@pytest.mark.parametrize(("folder", "key"), [("src", "APP_THREADS"), ("demo", "APP_THREAD")])
def test_an_idiom_from_the_settings(sandbox, folder, key):
    reader = 'int n = atoi(getenv("APP_THREADS"));'
    sandbox.write({"a.py": 'environ["APP_THREAD"] = "1"', f"{folder}/a.c": reader})
    assert messages(sandbox) == []
    sandbox.write({"docfix.toml": IDIOM}).apply(unsafe=True, **ONLY)
    assert sandbox.read("a.py") == f'environ["{key}"] = "1"'


@pytest.mark.parametrize(("pattern", "why"), [("(", "no regular expression"), ("x", "no group")])
def test_a_bad_idiom_is_named(sandbox, pattern, why):
    sandbox.write({"docfix.toml": f"[[name-drift.idioms]]\nsets = '{pattern}'\nreads = 'x'"})
    with pytest.raises(DocfixError, match=f"docfix.toml.*{why}"):
        sandbox.findings()
