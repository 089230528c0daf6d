"""Bringing a source into `raw/` as Markdown."""
