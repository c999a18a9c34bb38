"""A link to a place within a page: a label of Sphinx, or the anchor of a title in Markdown."""

import re
from urllib.parse import unquote

from docfix.api import Doubt, Finding, Language, Project, Span
from docfix.api.links import LINKS, Names
from docfix.api.paths import Addresses, PathLink
from docfix.api.words import near_names

from .report import Repair, finding
from .titles import Titles, has_title, letters

_PAGES = (Language.RST, Language.MARKDOWN)
# What puts titles or anchors into a page when it is built.
_MAKES_ANCHORS = re.compile(
    r"^\s*(?:#* *:::|\[\[autodoc|--8<--|```\{|\{[{%])|<h\d|\[\[\w"
    r"|[\\@](?:anchor|(?:sub){0,2}section) \w",
    re.MULTILINE,
)
_README = re.compile(r"(?i)(?:^|/)(?:readme|contributing)\.md$")
_NO_TITLE = re.compile(r"top|readme|l\d+(?:-l\d+)?|user-content-.*|fn.*|.*[./:].*")


def check_label(project: Project, page: str, link: PathLink) -> Finding | None:
    """Other projects and extensions give labels too, so only a near miss of one is a defect."""
    label, labels = link.target.lower(), project.shared(_labels)
    if label in labels or link.anchor:
        return None
    near = {_plain(label), *near_names(_plain(label), map(_plain, labels))}
    repairs = [Repair("slip", each, path) for each, path in labels.items() if _plain(each) in near]
    name = re.escape(link.target)
    declared = re.compile(
        rf"(?im)(?:\.\. _|:name: |:label: |^#*\s*){name}:?\s*$|\({name}\)=".encode()
    )
    if not repairs or project.search(declared, project.search(link.target, project.paths)):
        return None
    message = f"`{link.target}` leads nowhere: no page has that label"
    return finding(project, page, link.span, message, repairs, doubt=_a_class(project, page, link))


def _a_class(project: Project, page: str, link: PathLink) -> Doubt | None:
    """A link to a label shows its section's title, which does not fit where a class is named."""
    is_spelt_as_one = link.target.isidentifier() and link.target[0].isupper()
    if not is_spelt_as_one or (project.text(page) or "").endswith("<", 0, link.span.start):
        return None
    if not project.shared(Names).definitions(link.target):
        return None
    return Doubt(page, link.span, "the code defines this name, which may be meant", "in-the-code")


def _plain(label: str) -> str:
    return re.sub(r"[- .]", "_", label)


def _labels(project: Project) -> dict[str, str]:
    found = project.collected(LINKS, project.sources(*_PAGES))
    return {label: path for path, links in found for label in links.labels}


def check_anchor(project: Project, page: str, link: PathLink) -> Finding | None:
    addresses, anchor = project.shared(Addresses), unquote(link.anchor).lower()
    target = addresses.target(page, link) if link.target else page
    file = project.file(target) if anchor and target and link.form == "address" else None
    if file is None or file.language is not Language.MARKDOWN:
        return None
    if (project.text(page) or "").startswith("(", link.span.end + 1 + len(link.anchor)):
        return None  # Only the start of an anchor with brackets was read.
    pages = project.shared(Titles)
    titles = pages.of(file.path)
    is_on_a_forge = addresses.site(page) is None and addresses.site(file.path) is None
    title = titles.get(letters(anchor), anchor)
    if is_on_a_forge and _README.search(file.path) and _has_other_signs(anchor, title):
        repairs = [Repair("other-signs", title, file.path)]
    elif has_title(titles, anchor) or _NO_TITLE.fullmatch(anchor):
        return None
    else:
        repairs = _like_titles(anchor, titles, file.path)
    if not repairs and addresses.site(page) is not None:
        return None
    if anchor in project.shared(_labels) or _MAKES_ANCHORS.search(file.text):
        return None
    if not link.target and pages.is_joined_to_its_title(page, anchor):
        return None
    span = Span(link.span.end + 1, link.span.end + 1 + len(link.anchor))
    return finding(
        project,
        page,
        span,
        f"`#{link.anchor}` leads nowhere: `{file.path}` has no such title",
        repairs,
    )


def _has_other_signs(anchor: str, title: str) -> bool:
    """Forges differ in how many hyphens they keep, and in what they make of an emoji."""
    old, new = (re.sub("-+", "-", each).strip("-") for each in (anchor, title))
    return old != new and anchor.isascii()


def _like_titles(anchor: str, titles: dict[str, str], path: str) -> list[Repair]:
    if slips := near_names(letters(anchor), titles):
        return [Repair("slip", titles[each], path) for each in slips]
    words = set(anchor.split("-"))
    return [
        Repair("like-title", title, path)
        for title in titles.values()
        if len(words & (own := set(title.split("-")))) > 1 and len(words ^ own) == 1
    ]
