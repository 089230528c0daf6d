"""Correcting one fact wherever it is stated."""
