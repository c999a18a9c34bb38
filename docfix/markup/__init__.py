"""Documentation markups: from text to entries and links, each with its span."""
