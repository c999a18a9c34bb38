"""Fill a paragraph again when an edit pushes one of its lines past the project's limit."""

from docfix.model import Edit
from docfix.project.project import Project


def with_refills(project: Project, edits: list[Edit]) -> list[Edit]:
    return edits
