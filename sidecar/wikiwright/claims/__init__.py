"""Whether two statements agree, conflict or are unrelated."""
