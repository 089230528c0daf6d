"""Finding broken links, fixing them, and renaming without breaking any."""
