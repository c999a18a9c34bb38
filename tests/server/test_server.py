"""The language server, through a real client."""

import asyncio
import re
import subprocess
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from sandbox import DOCFIX, typo

pytestmark = pytest.mark.asyncio
WHOLE = types.Range(types.Position(0, 0), types.Position(99, 0))


class Editor:
    def __init__(self, client, root):
        self.client, self.root, self.texts = client, root, {}

    def uri(self, path):
        return (self.root / path).as_uri()

    async def diagnostics(self, path):
        """Wait for the next ones."""
        self.client.diagnostics.pop(self.uri(path), None)
        async with asyncio.timeout(120):
            while self.uri(path) not in self.client.diagnostics:
                await asyncio.sleep(0.02)
        return list(self.client.diagnostics[self.uri(path)])

    async def type(self, path, text):
        if path in self.texts:
            document = types.VersionedTextDocumentIdentifier(2, self.uri(path))
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, changes)
            )
        else:
            item = types.TextDocumentItem(self.uri(path), "", 1, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text
        return await self.diagnostics(path)

    async def actions(self, path, only=None):
        document, context = (
            types.TextDocumentIdentifier(self.uri(path)),
            types.CodeActionContext([], only),
        )
        found = await self.client.text_document_code_action_async(
            types.CodeActionParams(document, WHOLE, context)
        )
        return {action.title: action for action in found}

    def after(self, action, path):
        lines = re.findall(
            r"[^\n]*\n|[^\n]+", self.texts.get(path) or (self.root / path).read_text()
        )
        for edit in reversed(action.edit.changes[self.uri(path)]):
            lines[edit.range.start.line : edit.range.end.line + bool(edit.range.end.character)] = [
                edit.new_text
            ]
        return "".join(lines)


@pytest_lsp.fixture(config=ClientServerConfig(server_command=[*DOCFIX, "server"]))
async def client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(
        types.InitializeParams(client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, sandbox):
    sandbox.write({"pyproject.toml": ""})
    return Editor(client, sandbox.root)


async def test_a_new_buffer_gets_diagnostics_with_evidence_and_fixes(editor, sandbox):
    text = typo().replace(":param timeuot", ":param 🧶 timeuot").replace("\n", "\r\n")
    [diagnostic] = await editor.type("new/a.py", text)
    assert (diagnostic.code, diagnostic.range.start) == ("param-name", types.Position(4, 14))
    assert diagnostic.related_information[0].location.range.start == types.Position(0, 18)
    fix = (await editor.actions("new/a.py"))["Write `timeout` in the docs (safe)"]
    assert fix.is_preferred
    assert editor.after(fix, "new/a.py") == text.replace("timeuot", "timeout")
    assert list(sandbox.snapshot()) == ["pyproject.toml"]


async def test_an_alternative_reaches_other_files(editor, sandbox):
    sandbox.write({"a.py": typo(), "b.py": "from a import connect\nconnect('h', timeout=1)"})
    await editor.type("a.py", typo())
    [rename] = [
        action for title, action in (await editor.actions("a.py")).items() if "code" in title
    ]
    assert editor.after(rename, "b.py") == "from a import connect\nconnect('h', timeuot=1)"


async def test_fix_all_makes_the_safe_fixes_and_leaves_the_buffer_to_the_client(editor):
    text = typo("one") + typo("two")
    await editor.type("a.py", text)
    for _ in range(2):
        [action] = (await editor.actions("a.py", ["source.fixAll"])).values()
        assert editor.after(action, "a.py") == text.replace("timeuot", "timeout")


@pytest.mark.parametrize("word", ["Café", "Café →"])
async def test_fixes_keep_text_whether_or_not_the_declared_encoding_has_it(editor, word):
    text = "# coding: latin-1\n" + typo(comment=f"  # {word}").replace("Seconds", word)
    await editor.type("a.py", text)
    [action] = (await editor.actions("a.py", ["source.fixAll"])).values()
    assert editor.after(action, "a.py") == text.replace("timeuot", "timeout")
    [rename] = [each for title, each in (await editor.actions("a.py")).items() if "code" in title]
    assert editor.after(rename, "a.py") == text.replace("timeout", "timeuot")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", typo()),
        ("a.h", "/** \\param lenght How long. */\nvoid cut(int length);\n"),
        ("a.md", "# Title\n\nSee\n[it](gone.md).\n"),
        ("a.rst", "Title\n=====\n\n.. figure:: gone.png\n"),
    ],
)
async def test_ignore_here(editor, path, text):
    [diagnostic] = await editor.type(path, text)
    action = (await editor.actions(path))[f"Ignore {diagnostic.code} here"]
    assert await editor.type(path, editor.after(action, path)) == []


async def test_renaming_a_parameter_offers_the_docs_at_once(editor, sandbox):
    text = typo().replace("timeuot", "timeout") + "    return dial(host, timeout)\n"
    sandbox.write({"a.py": text}).commit()
    assert await editor.type("a.py", text) == []
    assert await editor.type("a.py", text.replace("timeout):", "")) == []  # Half typed.
    assert len(await editor.type("a.py", text.replace("timeout)", "patience)"))) == 1
    [action] = (await editor.actions("a.py", ["source.fixAll"])).values()
    assert editor.after(action, "a.py") == text.replace("timeout", "patience")


async def test_a_buffer_behind_a_link_is_addressed_as_it_was_opened(editor, sandbox):
    sandbox.write({"a.py": typo()})
    editor.root = sandbox.root.with_name("link")
    editor.root.symlink_to(sandbox.root)
    text = "\n\n" + typo()
    [diagnostic] = await editor.type("a.py", text)
    assert diagnostic.related_information[0].location.uri == editor.uri("a.py")
    [action] = (await editor.actions("a.py", ["source.fixAll"])).values()
    assert editor.after(action, "a.py") == text.replace("timeuot", "timeout")


async def test_changes_on_disk_are_seen(editor, sandbox):
    assert len(await editor.type("a.md", "[it](guide/later.md)")) == 1
    sandbox.write({"guide/later.md": ""})
    assert await editor.diagnostics("a.md") == []


async def test_a_wrong_setting_is_told_once_and_the_server_goes_on(editor, sandbox):
    sandbox.write({"docfix.toml": "selct = []"})
    editor.texts["a.py"] = typo()
    item = types.TextDocumentItem(editor.uri("a.py"), "", 1, typo())
    editor.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    assert await editor.actions("a.py") == await editor.actions("a.py") == {}
    assert ["docfix.toml: unknown setting" in each.message for each in editor.client.messages] == [
        True
    ]
    sandbox.write({"docfix.toml": ""})
    assert len(await editor.type("a.py", typo())) == 1


async def test_a_wrong_setting_clears_the_diagnostics_and_its_repair_brings_them_back(
    editor, sandbox
):
    sandbox.write({"docfix.toml": ""})
    assert len(await editor.type("a.py", typo())) == 1
    for times in (1, 2):
        sandbox.write({"docfix.toml": "selct = []"})
        assert await editor.diagnostics("a.py") == []
        sandbox.write({"docfix.toml": ""})
        assert len(await editor.diagnostics("a.py")) == 1
        assert len(editor.client.messages) == times


async def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['pygls'] = None; sys.argv[1:] = ['server']; from docfix.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, "'.[lsp]'" in done.stderr) == (2, True)
