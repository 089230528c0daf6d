"""Finding each statement of a wrong value, and correcting it. Correct and resolve share it."""
