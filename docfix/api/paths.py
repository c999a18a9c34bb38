"""Links to files, pages and labels, and where they lead."""

from docfix.analysis.docs.addresses import PATH_LINKS, Addresses
from docfix.markup.paths import PathLink
from docfix.rewrite.link_titles import retitled

__all__ = ["PATH_LINKS", "Addresses", "PathLink", "retitled"]
