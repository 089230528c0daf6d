"""The default judge's rules. Each takes two statements and gives a verdict or stays silent."""
