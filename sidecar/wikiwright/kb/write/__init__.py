"""`kb read` and `kb write`: a whole page in, a whole page out."""
