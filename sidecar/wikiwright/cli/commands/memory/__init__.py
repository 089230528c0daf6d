"""Repository memory for coding agents."""
