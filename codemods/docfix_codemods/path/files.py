"""A link to a file or a page that the project does not have."""

import posixpath
import re

from docfix.api import DeferredFix, Finding, Fix, Project
from docfix.api.links import History, Published, doubts_of_place
from docfix.api.paths import Addresses, PathLink

from .by_name import is_found_by_name
from .candidates import candidates
from .doubts import (
    is_built_in_a_copy,
    leaves_its_site,
    listed_already,
    mostly_broken,
    not_served,
    read_elsewhere,
)
from .pasted import works_where_pasted
from .report import GRADES, Repair, finding, fix
from .scripted import may_be_scripted

_FILE_SUFFIX = re.compile(r"\.(?:md|rst|txt|py|ipynb|[ch]\w{0,2}|sh|ya?ml|json|png|jpe?g|gif|svg)$")
# These name what a site serves, or a place on the web that lacks its scheme.
_NO_FILE = re.compile(r"\.(?:html?|php|pdf|zip|com|org|net|io)$|^[\w.-]+\.(?:com|org|net|io|edu)/")
_IMAGE_OF_DOCS = re.compile(r"(?:.*/)?docs?/.+/.+\.(?:png|jpe?g|gif|svg)")
_IN_DOCS = re.compile(r"(?i)(?:^|/)(?:docs?|content|website|pages)/(?!(?:.*/)?readme\.)")
_FORGE_TEMPLATE = re.compile(r"(?i)^\.git(?:hub|lab)/.*template")
_LISTS_PAGES = re.compile(r"(?:mkdocs[^/]*|_toctree)\.ya?ml$")
_APIDOC_PAGE = re.compile(r"modules|\w++(?>\.(?!(?:rst|md|py|ipynb|txt)$)\w++)++")
_BUILD_FILES = (".py", ".sh", "Makefile", ".txt", ".yml", ".yaml", ".toml", ".cmake")


def check_file(project: Project, page: str, link: PathLink) -> Finding | None:
    addresses = project.shared(Addresses)
    base = addresses.base(page, link)
    if base is None or not link.target:
        return None
    if (target := addresses.target(page, link)) is not None:
        return _with_its_suffix(project, page, link, target)
    path = addresses.path(base, link)
    files = addresses.files_for(page, link, path)
    is_page_as_built = link.form == "page" and link.target.endswith(".html")
    if (_NO_FILE.search(link.target) and not is_page_as_built) or _FORGE_TEMPLATE.search(page):
        return None
    if link.form == "quoted" and not _is_a_path_of_the_project(addresses, path):
        return None
    if any(map(addresses.tree.may_have, files[:2])) and not path.startswith(".."):
        return None
    if link.form == "nav" and project.shared(mostly_broken)(page, link.form):
        return None  # It is given up, or a build brings its pages.
    if link.form == "address" and project.shared(Published).has_label(link.target):
        return None
    if _is_made_by_jupytext(project, path):
        return None
    if leaves_its_site(addresses, page, link) and project.shared(is_built_in_a_copy):
        return None
    found = candidates(addresses, page, link, path)
    if link.form == "page" and _has_a_source(addresses, path, anywhere=not found):
        return None
    is_plain = _is_plainly_missing(addresses, page, link, path)
    if not found and (is_page_as_built or not is_plain or may_be_scripted(project, page, link)):
        return None
    if not _needs_no_build(addresses, page, path, found) and _is_built(project, page, link, path):
        return None
    if link.form == "address" and (
        works_where_pasted(project, page, link) or is_found_by_name(project, page, link, found)
    ):
        return None
    repairs = [Repair(basis, addresses.spelling(page, link, new), new) for basis, new in found]
    bases = [basis for basis, _ in found]
    if set(bases) == {"same-image"} and _is_a_translation(project, page, link):
        return None  # It repeats the paths of its original, which is in another folder.
    is_open = len(found) != 1 or link.form == "quoted" or bases == ["other-folder"]
    asks_git = is_open and project.shared(History).exists
    from_git = _from_git(project, page, link, files) if asks_git else None
    is_certain = is_plain and addresses.site(page) is None
    doubt = read_elsewhere(project, page, link) if bases == ["other-depth"] else None
    doubt = doubt or listed_already(project, page, link, repairs)
    doubt = doubt or not_served(project, page, link, repairs)
    return finding(
        project,
        page,
        link.span,
        _leads_nowhere(link),
        repairs,
        first=from_git,
        certain=is_certain and not doubt,
        doubt=doubt,
    )


def _is_a_translation(project: Project, page: str, link: PathLink) -> bool:
    file = project.file(page)
    doubts = doubts_of_place(file, link.span) if file else ()
    return any(each.name == "translation" for each in doubts)


def _with_its_suffix(project: Project, page: str, link: PathLink, target: str) -> Finding | None:
    """A toctree drops the suffix of a page, and the role `:doc:` does not."""
    stem, suffix = posixpath.splitext(link.target)
    if link.form != "page" or suffix not in (".rst", ".md") or target.endswith(f"{suffix}.rst"):
        return None
    if not (project.text(page) or "").startswith(("`", ">`"), link.span.end):
        return None
    repairs = [Repair("other-suffix", stem, target)]
    return finding(project, page, link.span, _leads_nowhere(link), repairs)


def _leads_nowhere(link: PathLink) -> str:
    kind = "page" if link.form == "page" else "file"
    return f"`{link.target}` leads nowhere: the project has no such {kind}"


def _has_a_source(addresses: Addresses, path: str, *, anywhere: bool) -> bool:
    """A build may make a page of any file of its name beside it, or copy one in from anywhere."""
    folder, name = posixpath.split(path)
    namesakes = addresses.tree.with_stem(name) if anywhere else ()
    return any(each.endswith((".ipynb", ".md", ".rst")) for each in namesakes) or any(
        each.startswith(f"{name}.") for each in addresses.tree.children(folder)
    )


def _is_made_by_jupytext(project: Project, path: str) -> bool:
    stem, suffix = posixpath.splitext(path)
    texts = (project.text(stem + each) for each in (".md", ".py") if suffix == ".ipynb")
    return any("jupytext:" in text for text in texts if text)


def _is_a_path_of_the_project(addresses: Addresses, path: str) -> bool:
    """Docs also quote the paths of a user's project, and paths from whatever folder is meant."""
    others = (f"/{other}" for other in addresses.tree.with_stem(posixpath.basename(path)))
    is_ending = any(other.endswith(f"/{path}") or path.endswith(other) for other in others)
    is_rooted = addresses.tree.is_folder(path.partition("/")[0])
    missing = posixpath.basename(_first_missing(addresses, path))
    is_placeholder = missing.isupper() and "." not in missing
    return is_rooted and not is_ending and not is_placeholder and bool(_FILE_SUFFIX.search(path))


def _first_missing(addresses: Addresses, path: str) -> str:
    """Give the path as far as its first part that does not exist."""
    while not addresses.tree.is_folder(above := posixpath.dirname(path)) and above:
        path = above
    return path


def _is_plainly_missing(addresses: Addresses, page: str, link: PathLink, path: str) -> bool:
    """Tell whether the link is broken even if nothing shows what it meant."""
    if link.form in ("quoted", "snippet", "include") or path.startswith(".."):
        return False
    if link.form == "url":
        return True
    if link.form == "address" and not _FILE_SUFFIX.search(path):
        # Without a file's suffix it may be a route of a site, though its settings are not seen.
        may_be_served = addresses.site(page) is not None or _IN_DOCS.search(page)
        return not may_be_served and "/" in link.target.strip("/")
    if link.form == "page" and _APIDOC_PAGE.fullmatch(posixpath.basename(path)):
        return False  # `sphinx-apidoc` writes it, and is often run from outside the project.
    # A build may fill a folder of its own. Doxygen's, which is not seen here, does so with images.
    may_be_built = addresses.site(page) is not None or _IMAGE_OF_DOCS.fullmatch(path)
    return not may_be_built or addresses.tree.is_folder(posixpath.dirname(path))


def _needs_no_build(
    addresses: Addresses, page: str, path: str, found: list[tuple[str, str]]
) -> bool:
    """A build brings files into its site. It neither moves pages within it nor writes outside."""
    site = addresses.site(page)
    if not site or len(found) != 1:
        return False
    is_a_page = found[0][1].startswith(f"{site}/") and found[0][1].endswith((".rst", ".md"))
    return is_a_page or not path.startswith(f"{site}/")


def _is_built(project: Project, page: str, link: PathLink, path: str) -> bool:
    """The build of a site may write or copy a file that its scripts and settings name."""
    addresses = project.shared(Addresses)
    site = addresses.site(page)
    if site is None or link.form in ("url", "quoted"):
        return False
    missing = _first_missing(addresses, path)
    name = posixpath.splitext(posixpath.basename(missing))[0]
    near = {site, posixpath.dirname(site)}
    scripts = [
        each
        for each in project.shared(_build_files)
        if each != page and (posixpath.dirname(each) in near or (site and each.startswith(site)))
        if not _LISTS_PAGES.search(each)
    ]
    suffix = r"\.\w" if missing == path else r"""["'/]"""
    if link.form in ("include", "file") and name == posixpath.basename(path):
        suffix = r"\b"  # A file without a suffix, such as a licence.
    return bool(
        project.search(re.compile(rf"""["'/ ]{re.escape(name)}{suffix}""".encode()), scripts)
    )


def _build_files(project: Project) -> list[str]:
    return [path for path in project.paths if path.endswith(_BUILD_FILES)]


def _from_git(project: Project, page: str, link: PathLink, files: list[str]) -> DeferredFix:
    def work_out() -> Fix | None:
        addresses = project.shared(Addresses)
        for old in files[:3]:
            moved = project.shared(History).new_path(old)
            if (
                moved
                and addresses.tree.has(moved[0])
                and moved[0].startswith(addresses.reach(page, link))
            ):
                text = addresses.spelling(page, link, moved[0])
                return fix(project, page, link.span, Repair("renamed-in-git", text, moved[0]))
        return None

    title = "Write its new path, if git shows a rename"
    return GRADES.deferred("renamed-in-git", title, work_out, changes_code=False)
