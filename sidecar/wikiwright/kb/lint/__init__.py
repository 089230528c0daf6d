"""The rules of a knowledge base, and the repairs that a user may choose."""
