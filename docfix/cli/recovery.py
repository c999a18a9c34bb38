"""What a command does first if the last run was cut short."""

from pathlib import Path

from docfix.report.terminal import tell


def recover(root: Path, *, dry_run: bool) -> bool:
    """Say what happened. A command that writes also takes the interrupted run back.

    Tells whether it did.
    """
    from docfix import workspace

    if notice := workspace.recovery_notice(root) if dry_run else workspace.recover(root):
        tell(notice, "warning")
    return bool(notice) and not dry_run
