"""A wiki: its pages, sources, indexes, log and ledger, each read and written in one place."""
