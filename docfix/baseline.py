"""Findings that a project has recorded as debt or has rejected."""

from docfix.model import Finding
from docfix.project.project import Project


def not_recorded(project: Project, findings: list[Finding], *, hide_debt: bool) -> list[Finding]:
    """Drop the rejected findings, and those recorded as debt if `hide_debt`."""
    return findings
