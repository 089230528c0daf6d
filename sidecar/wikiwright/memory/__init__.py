"""Repository memory for coding agents. The agent decides what it has learned; the rest is here."""
