"""Which file a link in the docs leads to, and how it would name another."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import quote, unquote

from docfix.analysis.docs.past import is_dated
from docfix.analysis.docs.sites import Sites
from docfix.analysis.docs.sphinx_conf import SphinxConf
from docfix.analysis.docs.tree import Tree
from docfix.core.model import Language
from docfix.languages.known import PAGES, language_of
from docfix.markup.paths import PathLink, read_paths
from docfix.project.collector import Collector
from docfix.project.file import File
from docfix.project.git import read_git
from docfix.project.project import Project

PAGE_SUFFIXES = (".rst", ".md", ".ipynb", ".mdx", ".txt", ".py", ".nblink")
_ON_THE_FORGE = re.compile(
    r"\.\./(?:main|master)/|\.\./\.\./(?:tree|blob|raw|commits?|compare|archive|releases|tags"
    r"|issues|pulls?|discussions|wikis?|actions|pipelines|projects|labels|graphs|security)(?:/|$)"
)
_SIGNS = (":doc:`", ":ref:`", "\\file ", "@file ", "/blob/", "/tree/")
# The settings of other tools that make a site of the Markdown below them.
_SITE_FILES = re.compile(
    r"_toctree\.yml|_config\.yml|(?:docusaurus|astro)\.config\.\w+|hugo\.\w+|book\.toml"
    r"|zensical\.toml"
)


def _collect(file: File) -> list[PathLink] | None:
    if file.language in (*PAGES, Language.MKDOCS):
        places = file.doc_places
    elif any(sign in file.text for sign in _SIGNS):
        places = [p for p in file.doc_places if any(s in file.read(p.span) for s in _SIGNS)]
    else:
        return None
    links = [link for place in places for link in read_paths(file.doc(place))]
    if is_dated(file.path):  # Its links should still work, but its prose tells of its own time.
        links = [link for link in links if link.form != "quoted"]
    return links or None


PATH_LINKS = Collector("paths", _collect, list[PathLink], tuple(Language))


class Addresses:
    """Get it with `project.shared(Addresses)`. `page` is the file in which a link stands."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._sites = project.shared(Sites)
        self.tree = project.shared(Tree)
        self._targets: dict[tuple[str, str, str, str], str | None] = {}
        self._site_of: dict[str, str | None] = {}

    def base(self, page: str, link: PathLink) -> str | None:
        """Give the folder that a link starts from, or None if that cannot be known."""
        folder, is_absolute = posixpath.dirname(page), link.target.startswith("/")
        if link.form == "url":
            return "" if self._is_own(link.repository) else None
        if link.form in ("quoted", "snippet"):
            folders = self._sites.snippet_folders if link.form == "snippet" else []
            folders = sorted(folders, key=lambda f: not page.startswith(f"{f}/"))
            fitting = (
                f for f in folders if self.tree.is_folder(posixpath.dirname(self.path(f, link)))
            )
            return next(fitting, folders[0] if folders else "")
        if link.form == "nav":
            return self._sites.mkdocs_folders.get(page)
        if link.form == "address" and is_absolute:
            # A forge starts from the root, and a site from wherever it is served.
            is_from_root = self.site(page) is None and self.tree.has(link.target.split("/")[1])
            return "" if is_from_root else None
        if link.form == "address":
            # On a forge, the folders above the root hold the branches, the issues and so on.
            is_forges = _ON_THE_FORGE.match(self.path(folder, link))
            return None if is_forges or self._may_be_copied(page) else folder
        if link.form in ("page", "file", "include") and is_absolute:
            return self._sites.sphinx_folder(page)
        if page.startswith(self._galleries):
            return None
        is_published = self._sites.sphinx_folder(page) is not None or link.form != "page"
        return folder if language_of(page) in PAGES and is_published else None

    def path(self, base: str, link: PathLink) -> str:
        """Give what a link spells, from the root. It starts with `..` if it leaves the project."""
        path = posixpath.normpath(posixpath.join(base, unquote(link.target).lstrip("/")))
        return "" if path == "." else path

    def target(self, page: str, link: PathLink) -> str | None:
        """Give the file or folder that a link leads to, if there is one."""
        key = page, link.form, link.target, link.repository
        if key not in self._targets:
            self._targets[key] = self._target(page, link)
        return self._targets[key]

    def _target(self, page: str, link: PathLink) -> str | None:
        base = self.base(page, link)
        paths = self._readings(page, link, base) if base is not None else ()
        return next(
            (f for path in paths for f in self.files_for(page, link, path) if self.tree.has(f)),
            None,
        )

    def files_for(self, page: str, link: PathLink, path: str) -> list[str]:
        """Give the files that may stand behind a path. A site names its pages without a suffix."""
        if link.form == "page":
            named = [path + suffix for suffix in PAGE_SUFFIXES]
            stem, suffix = posixpath.splitext(path)
            # A toctree drops the suffix of a source, whichever the page has.
            twins = [stem + each for each in PAGE_SUFFIXES[:2] if suffix in PAGE_SUFFIXES[:2]]
            return [*named, path, *twins] if suffix in PAGE_SUFFIXES else named
        if link.form == "address" and page.endswith(".ipynb") and path.endswith(PAGE_SUFFIXES):
            # nbsphinx links to the page of that name, whatever it is made from.
            is_in_sphinx = self._sites.sphinx_folder(page) is not None
            stem = posixpath.splitext(path)[0]
            return [path, *(stem + suffix for suffix in PAGE_SUFFIXES[:3] if is_in_sphinx)]
        has_no_suffix = not posixpath.splitext(path)[1] and "/" in page
        if link.form == "address" and (has_no_suffix or self.site(page) is not None):
            return [path, *(path.removesuffix(".html") + suffix for suffix in PAGE_SUFFIXES)]
        return [path]

    def spelling(self, page: str, link: PathLink, target: str) -> str:
        """Give what to write for a link to lead to a file, in the manner in which it is written."""
        base, written = self.base(page, link) or "", link.target
        drops_suffix = link.form == "page" or (
            link.form == "address" and self.site(page) is not None
        )
        if drops_suffix and target.endswith(PAGE_SUFFIXES) and not written.endswith(PAGE_SUFFIXES):
            target = posixpath.splitext(target)[0]
        new = posixpath.relpath(f"/{target}", f"/{base}")
        if link.form == "page" and "/" in written and new.startswith("../"):
            from_top = target.removeprefix(self.reach(page, link))
            if from_top == written:  # It lacks only the slash.
                return f"/{written}"
        lead = (
            "/" if written[:1] == "/" else "./" if written[:2] == "./" and new[:3] != "../" else ""
        )
        end = "/" if written.endswith("/") and self.tree.is_folder(target) else ""
        return lead + (quote(new) if link.form in ("address", "url") else new) + end

    def reach(self, page: str, link: PathLink) -> str:
        """Give how the paths start that a link of this kind can lead to."""
        folder = self.site(page)
        if link.form == "snippet":
            folder = self.base(page, link)
        elif link.form in ("page", "nav"):
            folder = self._sites.mkdocs_folders.get(page, self._sites.sphinx_folder(page))
        elif link.form != "address" or posixpath.splitext(link.target)[1][1:].isalpha():
            folder = None
        return f"{folder}/" if folder else ""

    def site(self, page: str) -> str | None:
        """Give the folder of the site that is built from a page, if one is."""
        if page not in self._site_of:
            self._site_of[page] = self._site(page)
        return self._site_of[page]

    def _site(self, page: str) -> str | None:
        folders = [
            self._sites.sphinx_folder(page),
            *self._sites.mkdocs_folders.values(),
            *self._other_sites,
        ]
        return max(
            (f for f in folders if f is not None and page.startswith(f"{f}/" if f else "")),
            key=len,
            default=None,
        )

    def _may_be_copied(self, page: str) -> bool:
        """Most sites take in the notebooks that stand outside them, at a place of their choice."""
        if not page.endswith(".ipynb") or self.site(page) is not None:
            return False
        has_sphinx = self._sites.sphinx_folder("") is not None
        return has_sphinx or bool(self._sites.mkdocs_folders or self._other_sites)

    def _readings(self, page: str, link: PathLink, base: str) -> Iterator[str]:
        """Yield each path that a link may spell."""
        yield from (self.path(each, link) for each in self._bases(page, link, base))
        top = self._sites.sphinx_folder(page)
        if link.form == "page" and top is not None:
            # In the name of a page, Sphinx drops each `..` that would leave its folder.
            name = posixpath.normpath(f"/{base.removeprefix(top).lstrip('/')}/{link.target}")
            yield posixpath.join(top, name.lstrip("/"))

    def _bases(self, page: str, link: PathLink, base: str) -> Iterator[str]:
        yield base
        if link.form in ("quoted", "snippet"):
            folder = page
            while folder:
                yield (folder := posixpath.dirname(folder))
            yield from self._sites.snippet_folders if link.form == "snippet" else ()
        elif link.form != "url":
            if link.form == "address" and self.site(page) is not None:
                yield posixpath.splitext(page)[0]  # A site may serve a page as a folder.
            yield from self._readers.get(page, ())

    @cached_property
    def _readers(self) -> dict[str, list[str]]:
        """For each page, the folders of those that include it or are a link to it."""
        readers: dict[str, list[str]] = {}
        pages, root = self._project.sources(*PAGES), self._project.root
        for page in pages:
            if os.path.islink(root / page):
                real = os.path.relpath(os.path.realpath(root / page), root)
                readers.setdefault(real, []).append(posixpath.dirname(page))
        for page, _, included in self._project.shared(inclusions):
            readers.setdefault(included, []).append(posixpath.dirname(page))
        return readers

    @cached_property
    def _galleries(self) -> tuple[str, ...]:
        """sphinx-gallery copies the pages of these folders, so their paths start elsewhere."""
        confs = (path for path in self._project.paths if posixpath.basename(path) == "conf.py")
        paths = self._project.search("examples_dirs", confs)
        return tuple(each for path in paths for each in SphinxConf(self._project, path).galleries)

    @cached_property
    def _other_sites(self) -> list[str]:
        places = map(posixpath.split, self._project.paths)
        return [folder for folder, name in places if _SITE_FILES.fullmatch(name)]

    def _is_own(self, repository: str) -> bool:
        """Tell whether a link names this repository on its forge, and its default branch."""
        name, _, branch = repository.lower().partition("@")
        remotes, default = self._forge
        is_named = (
            re.search(rf"[/:]{re.escape(name)}(?:\.git)?\s", remotes)
            if "://" in remotes or "@" in remotes
            else (name.partition("/")[2] == self._project.root.name.lower())
        )
        return bool(is_named) and branch in default

    @cached_property
    def _forge(self) -> tuple[str, tuple[str, ...]]:
        """The addresses of the remotes, and what the default branch may be called."""

        def ask(*arguments: str) -> str:
            return os.fsdecode(read_git(self._project.root, *arguments) or b"").lower()

        default = ask("symbolic-ref", "-q", "refs/remotes/origin/HEAD").strip().rpartition("/")[2]
        return ask("remote", "-v"), ("head", default) if default else ("head", "main", "master")


def inclusions(project: Project) -> list[tuple[str, PathLink, str]]:
    """Give each page that takes in a file, with its link and that file."""
    addresses = project.shared(Addresses)
    including = project.search(re.compile(rb"include(?:::|\})|--8<--"), project.sources(*PAGES))
    return [
        (page, link, addresses.path(base, link))
        for page, links in project.collected(PATH_LINKS, including)
        for link in links
        if link.form in ("include", "snippet") and (base := addresses.base(page, link)) is not None
    ]
