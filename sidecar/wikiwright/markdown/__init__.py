"""Text in, facts out. Nothing here reads or writes a file."""
