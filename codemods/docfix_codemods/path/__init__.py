"""`path`: a link to a file, a page or a label leads nowhere."""

import re
from collections.abc import Iterator

from docfix.api import Codemod, Finding, Project
from docfix.api.links import Sites
from docfix.api.paths import PATH_LINKS
from docfix.api.prose import is_history

from .file_tags import check_file_tag
from .files import check_file
from .labels import check_anchor, check_label
from .report import GRADES, RULE

_TEST_DATA = re.compile(r"(?:^|/)(?:tests?|testdata|fixtures)/[^/]+/.+/[^/]+\.(?:md|rst)$")

_TOOL_SECTION = re.compile(r"(?s)<!-- ([\w-]++):START\b.*?<!-- \1:END\b")


def _is_written_by_a_tool(text: str, offset: int) -> bool:
    return any(each.start() <= offset < each.end() for each in _TOOL_SECTION.finditer(text))


def _find(project: Project) -> Iterator[Finding]:
    for page, links in project.collected(PATH_LINKS):
        if is_history(page) or _TEST_DATA.search(page) or project.shared(Sites).excludes(page):
            continue
        # A file with several tags holds the docs of other files.
        has_one_tag = sum(link.form == "file-tag" for link in links) == 1
        for link in links:
            if link.form == "file-tag":
                found = check_file_tag(project, page, link) if has_one_tag else None
            elif link.form == "label":
                found = check_label(project, page, link)
            else:
                found = check_file(project, page, link) or check_anchor(project, page, link)
            if found and not _is_written_by_a_tool(project.text(page) or "", link.span.start):
                yield found


CODEMOD = Codemod(
    RULE,
    "A link to a file, a page or a label leads nowhere",
    _find,
    (PATH_LINKS,),
    bases=GRADES.bases,
)
