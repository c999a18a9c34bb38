import pytest

from fleet import Fleet


@pytest.fixture
def fleet(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GIT_SSH_COMMAND", "false")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Each test starts many processes.
    for name in ("GIT_ASKPASS", "SSH_ASKPASS"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "gitconfig").write_text("[init]\ndefaultBranch = main\n")
    return Fleet(tmp_path / "fleet")
