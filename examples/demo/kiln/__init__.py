"""Fire pottery."""
