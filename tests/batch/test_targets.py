import subprocess

import pytest

from docfix.batch.targets import gather, is_ref_name, read_list
from docfix.batch.urls import public, redact


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://me:s3cret@host.example/a.git", "https://host.example/a.git"),
        ("https://s3cret@host.example/a.git", "https://host.example/a.git"),
        ("https://s3cret:x-oauth-basic@host.example/a", "https://host.example/a"),
        ("https://me:s3cret@more@host.example/a", "https://host.example/a"),
        ("https://me:s3cret/more@host.example/a", "https://host.example/a"),
        ("https://host.example/a?token=s3cret", "https://host.example/a"),
        ("https://host.example:8443/a@b", "https://host.example:8443/a@b"),
        ("ssh://git:s3cret@host.example/a", "ssh://git@host.example/a"),
        ("git:s3cret@host.example:a", "git@host.example:a"),
        ("git@host.example:a/b.git", "git@host.example:a/b.git"),
        ("host.example:a@b", "host.example:a@b"),
        ("folder/a@b?", "folder/a@b?"),
    ],
)
def test_credentials_are_dropped(url, shown):
    assert public(url) == shown
    if url != shown:
        assert "s3cret" not in redact(f"cannot reach '{url}': s3cret was refused", url)


@pytest.mark.parametrize(
    "name", ["a", "a/b.c", "a..b", "a b", "a:b", "a.lock", "a/", ".a", "a@{1}"]
)
def test_ref_names_agree_with_git(name):
    checked = subprocess.run(["git", "check-ref-format", f"refs/heads/{name}"])
    assert is_ref_name(name) == (checked.returncode == 0)


def test_a_list_has_refs_comments_and_blank_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two words").mkdir()
    text = "\ufeff# ours\r\n\r\nhost:a#1  v2 # old\r\n  two words\ntwo words\tmain\n"
    (tmp_path / "list").write_bytes(text.encode())
    assert list(read_list("list")) == [("host:a#1", "v2"), ("two words", ""), ("two words", "main")]


def test_names_are_unique_and_repeats_count_once():
    urls = ["h:one/Lib.git", "h:two/lib", "h:one/Lib.git", "h:../<x>.git/"]
    names = [target.name for target in gather([(url, "") for url in urls], one_branch=False)]
    assert len({name.casefold() for name in names}) == len(names) == 3
    assert names[2] == "x"


def test_two_refs_cannot_share_a_branch():
    first, second = gather([("h:a", "v1"), ("h:a", "v2")], one_branch=True)
    assert (first.problem, second.problem) == ("", "the branch is taken by h:a v1")
