"""Exports a vault to Clew, a workspace for learning from a graph of topics."""
