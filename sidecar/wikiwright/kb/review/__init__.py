"""`kb review`: one queue of what code only suspects, and the verdicts on it."""
