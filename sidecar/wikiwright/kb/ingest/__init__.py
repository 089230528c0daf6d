"""Compiling a raw source into pages: read it, check the claims, place them, plan the writes."""
