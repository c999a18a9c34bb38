"""One commit on one branch, and its push. Only a commit that docfix made is ever replaced."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from docfix.batch.clone import HEADS, Base, Clone
from docfix.batch.git_runner import Git
from docfix.batch.targets import digest
from docfix.batch.urls import is_url
from docfix.core.errors import DocfixError

_SEAL = "\nDocfix-Seal: v1 "
_SIGNOFF = "\nSigned-off-by: "


@dataclass(frozen=True)
class _Content:
    """What makes two commits of ours the same. The list of fixes follows from the trees."""

    parent: str
    tree: str
    subject: str
    signer: str


def _content(parent: str, tree: str, message: str) -> _Content:
    return _Content(parent, tree, message.partition("\n")[0], message.partition(_SIGNOFF)[2])


def _sealed(content: _Content, message: str) -> str:
    """End a message with a digest of the commit, which an amend or a rebase breaks."""
    return f"{message}{_SEAL}{digest(content.parent, content.tree, message)[:20]}\n"


class Branch:
    """The branch lives in the user's folder, or for a URL in the clone."""

    def __init__(self, clone: Clone, base: Base, name: str) -> None:
        self._clone, self._git, self._base = clone, clone.git, base
        self._name, self._ref = name, HEADS + name
        self._in_folder = clone.target.is_folder
        source = Path(clone.target.source)
        self._home = Git(source, clone.git.timeout, offline=True) if self._in_folder else clone.git

    def tip(self) -> str:
        return self._home.ask("rev-parse", "--quiet", "--verify", self._ref) or ""

    def commit(self, paths: Sequence[str], message: str, *, signoff: bool, to_push: bool) -> str:
        """Put the clone's changed files on the branch, unless a commit of ours has them already."""
        listed = b"".join(os.fsencode(path) + b"\0" for path in paths)
        self._git.run("update-index", "--add", "-z", "--stdin", stdin=listed)
        if signoff:
            signer = self._git.text(
                *self._author, "var", "GIT_COMMITTER_IDENT", doing="cannot commit"
            )
            message += _SIGNOFF + signer.rsplit(" ", 2)[0]  # Less the time and its zone.
        content = _content(self._base.commit, self._git.text("write-tree"), message)
        tip = self.tip()
        if tip and self._in_folder:
            self._clone.fetch(self._clone.target.source, self._ref, doing="cannot read the branch")
        self._check_replaceable(tip, f"the branch '{self._name}'")
        earlier = (self.remote_tip if to_push else "", tip)
        commit = next((c for c in earlier if c and self._own_content(c) == content), None)
        commit = commit or self._new_commit(content, message)
        self._git.run("update-ref", "--no-deref", "HEAD", commit)
        if commit != tip:
            self._move(tip, commit)
        return commit

    @cached_property
    def _author(self) -> list[str]:
        """A folder may have an author of its own. That is data, unlike the rest of its settings."""
        return [
            word
            for key in ("user.name", "user.email")
            if self._in_folder and (value := self._home.ask("config", key))
            for word in ("-c", f"{key}={value}")
        ]

    def _new_commit(self, content: _Content, message: str) -> str:
        signed = self._git.ask("config", "--type=bool", "commit.gpgSign") == "true"
        command = ["commit-tree", *(["-S"] if signed else []), "-p", content.parent, content.tree]
        text = _sealed(content, message).encode()
        return self._git.text(*self._author, *command, stdin=text, doing="cannot commit")

    def _own_content(self, commit: str) -> _Content | None:
        """Give None for a commit that docfix did not make, or that was changed since."""
        raw = self._git.run("cat-file", "commit", commit).decode(errors="replace")
        head, _, message = raw.partition("\n\n")
        lines = head.split("\n")
        parents = [line.removeprefix("parent ") for line in lines if line.startswith("parent ")]
        unsealed = message.rpartition(_SEAL)[0]
        content = _content(" ".join(parents), lines[0].removeprefix("tree "), unsealed)
        return content if _sealed(content, unsealed) == message else None

    def _check_replaceable(self, tip: str, what: str) -> None:
        if tip and tip != self._base.commit:
            content = self._own_content(tip)
            if not content or not self._clone.descends_from(self._base, content.parent):
                raise DocfixError(f"{what} has someone else's commits; choose another --branch")

    def refuse_if_checked_out(self) -> None:
        if self._in_folder:
            work_trees = self._home.text("worktree", "list", "--porcelain").split("\n")
            if f"branch {self._ref}" in work_trees:
                raise DocfixError(f"the branch '{self._name}' is checked out; switch to another")

    def _move(self, old: str, new: str) -> None:
        self.refuse_if_checked_out()
        if self._in_folder:
            wanted = f"{new}\n^{self._base.commit}\n".encode()
            pack = self._git.run("pack-objects", "--quiet", "--revs", "--stdout", stdin=wanted)
            self._home.run("unpack-objects", "-q", stdin=pack)
        command = ("update-ref", "--no-deref", "-m", "docfix batch", self._ref, new, old)
        self._home.run(*command, doing="cannot move the branch")

    def push(self, commit: str) -> bool:
        """Tell whether this began a branch, as opposed to finding or updating an open one."""
        old, url = self.remote_tip, self.remote
        if old == commit:
            return False
        self._check_replaceable(old, f"the remote's branch '{self._name}'")
        if self._in_folder and not self._base_is_published():
            raise DocfixError("cannot push: it would publish commits of yours; push those first")
        flags = ("--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no")
        lease = f"--force-with-lease={self._ref}:{old}"
        refspec = f"{commit}:{self._ref}"
        self._git.run("push", *flags, lease, "--", url, refspec, doing="cannot push", url=url)
        return not old or self._clone.is_ancestor(old, self._base.commit)

    def _base_is_published(self) -> bool:
        commit = self._base.commit
        if self._home.ask("for-each-ref", "--count=1", "--contains", commit, "refs/remotes"):
            return True
        return commit in self._clone.remote_refs(self.remote, doing="cannot push").values()

    @cached_property
    def remote_tip(self) -> str:
        if self._ref not in self._clone.remote_refs(self.remote, self._ref, doing="cannot push"):
            return ""
        return self._clone.fetch(self.remote, self._ref, doing="cannot push")

    @cached_property
    def remote(self) -> str:
        source = self._clone.target.source
        if not self._in_folder:
            return source
        keys = ("remote.origin.pushurl", "remote.origin.url")
        url = next(filter(None, (self._home.ask("config", key) for key in keys)), None)
        if not url:
            raise DocfixError("cannot push: it has no remote 'origin'")
        if url.startswith("file://"):
            url = "/" + unquote(url.removeprefix("file://")).partition("/")[2]
        elif is_url(url):
            return url
        # A push to a path runs that repository's hooks here, and a folder could carry its own.
        path = (Path(source) / os.path.expanduser(url)).resolve()
        holders = (path, Path(f"{path}.git"), *path.parents)
        if any((holder / ".git").exists() for holder in holders):
            raise DocfixError("cannot push: 'origin' lies in a work tree, whose hooks would run")
        return str(path)
