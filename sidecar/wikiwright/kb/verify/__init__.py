"""Checking each claim of a page against the sources that the page cites."""
