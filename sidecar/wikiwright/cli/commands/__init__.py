"""Keeps an Obsidian wiki true: links that work, claims that agree, answers that cite."""
