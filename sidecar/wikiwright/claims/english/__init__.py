"""What the default judge knows of English: lists of words, and no logic about claims."""
