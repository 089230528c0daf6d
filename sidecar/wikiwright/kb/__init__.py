"""The knowledge base: its pages, indexes and log, and the workflows over them."""
