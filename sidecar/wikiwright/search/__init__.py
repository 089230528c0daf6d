"""Ranked passages for a query, in any script. Start at `index.PassageIndex`."""
