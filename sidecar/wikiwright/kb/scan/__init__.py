"""Finding contradictions that nobody has flagged."""
