"""The Language Server Protocol door, for the Obsidian plugin and any editor."""
