"""Wikiwright keeps an Obsidian wiki true."""

__version__ = "0.1.0"
