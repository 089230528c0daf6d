"""The operations that every door offers, with typed parameters and results."""
