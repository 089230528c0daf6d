"""The files of a vault: finding, reading and indexing them, and the only code that writes them."""
