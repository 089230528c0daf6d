"""Sizes past which one input is refused by name. All are far above real use."""

MEBIBYTE = 1024 * 1024

NOTE_BYTES = 16 * MEBIBYTE
MESSAGE_BYTES = 128 * MEBIBYTE
YAML_DEPTH = 100
YAML_NODES = 200_000
"""Counted with aliases expanded, so a few lines cannot stand for a billion values."""
