"""Finding broken links, mending them, and renaming without breaking any."""
