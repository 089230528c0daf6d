"""`kb merge`: makes one page of two that have the same subject."""
