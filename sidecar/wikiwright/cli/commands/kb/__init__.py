"""Build and keep up a knowledge base."""
