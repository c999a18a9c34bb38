import signal

import pytest

from sandbox import Sandbox


def pytest_configure():
    # A background job ignores Ctrl-C and passes that on to the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _own_user_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # docfix starts hundreds of times.
    for name in ("GIT_AUTHOR", "GIT_COMMITTER"):
        monkeypatch.setenv(f"{name}_NAME", "Test")
        monkeypatch.setenv(f"{name}_EMAIL", "test@example.com")


@pytest.fixture
def sandbox(tmp_path):
    return Sandbox(tmp_path / "project")
