"""The files that a broken path may have meant, by the first kind of evidence that gives any."""

import posixpath
import re
from collections.abc import Iterator

from docfix.api.paths import Addresses, PathLink
from docfix.api.words import near_names

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_ALIKE_SUFFIXES = (
    {".md", ".rst", ".mdx", ".txt", ".ipynb"},
    set(IMAGES),
    {".c", ".cc", ".cpp", ".cxx", ".cu"},
    {".h", ".hh", ".hpp", ".hxx", ".cuh"},
    {".yml", ".yaml"},
)
_NUMBERED = re.compile(r"\d{1,3}[-_]([A-Za-z]{3}.*+)")
# So many folders have one of these that the name alone says nothing.
_COMMON_STEMS = frozenset(
    {"index", "readme", "__init__", "main", "setup", "conf", "config", "utils"}
)


def candidates(addresses: Addresses, page: str, link: PathLink, path: str) -> list[tuple[str, str]]:
    """Give the basis and the file of each repair."""
    searches = {
        "other-suffix": _other_suffix,
        "other-depth": _other_depth,
        "slip": _slip,
        "same-name": _same_name,
        "renumbered": _renumbered,
    }
    itself = (page,) if link.form == "url" else (page, posixpath.dirname(page))
    for basis, search in searches.items():
        found = {
            file
            for each in search(addresses, page, link, path)
            for file in [f for f in addresses.files_for(page, link, each) if addresses.tree.has(f)][
                :1
            ]
            if file not in itself and file.startswith(addresses.reach(page, link))
        }
        if found:
            return [(_refined(addresses, basis, page, link, path, f), f) for f in sorted(found)]
    return []


def _refined(
    addresses: Addresses, basis: str, page: str, link: PathLink, path: str, file: str
) -> str:
    if link.form == "quoted" and basis != "slip":
        return "quoted-namesake"  # Prose also names a file to be made, or another project's.
    if basis != "same-name":
        return basis
    is_on_a_forge = page.lower() == "readme.md" and "/" in path
    if path.endswith(IMAGES) and not is_on_a_forge:
        return "same-image"  # Doxygen and the scripts of a site gather images from other folders.
    return "other-folder" if _leaves_its_folder(addresses, link, path, file) else basis


def _leaves_its_folder(addresses: Addresses, link: PathLink, path: str, file: str) -> bool:
    """Where the link names a real folder, a namesake in another branch is often another file."""
    names_a_folder = bool(posixpath.dirname(link.target.rstrip("/")).strip("./"))
    old, new = (set(each.split("/")[:-1]) for each in (path, file))
    is_exchanged = bool(old - new and new - old)
    return names_a_folder and is_exchanged and addresses.tree.is_folder(posixpath.dirname(path))


def _other_suffix(addresses: Addresses, page: str, link: PathLink, path: str) -> Iterator[str]:
    stem, suffix = posixpath.splitext(path)
    yield from [f"{stem}/index{suffix}"] if suffix in (".md", ".rst") else ()
    is_notice = posixpath.basename(stem).isupper() and not addresses.tree.is_folder(stem)
    yield from [stem] if suffix in (".md", ".txt") and is_notice else ()
    yield from [f"{path}.md", f"{path}.txt"] if posixpath.basename(path).isupper() else ()
    yield from [stem if suffix == ".html" else f"{path}/index"] if link.form == "page" else ()
    is_package = suffix == ".py" and addresses.tree.has(f"{stem}/__init__.py")
    yield from [stem] if is_package and not link.anchor else ()  # A folder has no lines.
    alike = {other for each in _ALIKE_SUFFIXES if suffix in each for other in each} - {suffix}
    folder, wanted = posixpath.split(stem)
    for name in addresses.tree.children(folder) if alike and link.form != "include" else ():
        other_stem, other = posixpath.splitext(name)
        if other in alike and other_stem.lower() == wanted.lower():
            yield posixpath.join(folder, name)


def _other_depth(addresses: Addresses, page: str, link: PathLink, path: str) -> Iterator[str]:
    """The same path, from the nearest folder above the page from which it leads somewhere."""
    tail = "/".join(part for part in link.target.split("/") if part.strip("."))
    # Pages often take in the README, though its name tells little.
    is_telling = _is_telling(tail) or (link.form in ("include", "snippet") and tail[:6] == "README")
    folder = page if tail and link.form not in ("url", "quoted") and is_telling else ""
    while folder:
        folder = posixpath.dirname(folder)
        other = posixpath.join(folder, tail)
        if any(map(addresses.tree.has, addresses.files_for(page, link, other))):
            yield other
            return


def _slip(addresses: Addresses, page: str, link: PathLink, path: str) -> Iterator[str]:
    if addresses.tree.is_folder(path):
        return
    parts = path.split("/")
    at = next(
        n for n in range(len(parts)) if not addresses.tree.is_folder("/".join(parts[: n + 1]))
    )
    stem, suffix = posixpath.splitext(parts[at])
    names = {posixpath.splitext(name)[0] for name in addresses.tree.children("/".join(parts[:at]))}
    for name in near_names(stem.replace("-", "_"), {n.replace("-", "_") for n in names} | {stem}):
        for spelt in (each for each in names if each.replace("-", "_") == name):
            yield "/".join((*parts[:at], spelt + suffix, *parts[at + 1 :]))
    for spelt in names - {stem}:
        if spelt.replace("-", "_") == stem.replace("-", "_"):
            yield "/".join((*parts[:at], spelt + suffix, *parts[at + 1 :]))


def _same_name(addresses: Addresses, page: str, link: PathLink, path: str) -> list[str]:
    """The files of that name that share the most folders with the path."""
    name, wanted = posixpath.basename(path), set(path.split("/")[:-1])
    shares = {}
    for other in addresses.tree.with_stem(name):
        folder = posixpath.dirname(other)
        is_same = other != page and other in addresses.files_for(
            page, link, posixpath.join(folder, name)
        )
        if is_same and (
            _is_telling(name) or f"/{other}".endswith("/" + "/".join(path.split("/")[-2:]))
        ):
            shares[posixpath.join(folder, name)] = len(wanted & set(folder.split("/")))
    # With no folder in common, a quoted path is as likely one of another project.
    least = max([*shares.values(), link.form == "quoted"])
    return [other for other, shared in shares.items() if shared == least]


def _renumbered(addresses: Addresses, page: str, link: PathLink, path: str) -> Iterator[str]:
    """Chapters and examples keep their titles when another is put in before them."""
    folder, name = posixpath.split(path)
    if wanted := _NUMBERED.fullmatch(name):
        for other in addresses.tree.children(folder):
            found = _NUMBERED.fullmatch(other if "." in name else other.partition(".")[0])
            if found and found[1] == wanted[1]:
                yield posixpath.join(folder, found[0])


def _is_telling(path: str) -> bool:
    return posixpath.splitext(path)[0].lower() not in _COMMON_STEMS
