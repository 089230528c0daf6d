"""The default judge's rules. Each takes two readings and gives a verdict or stays silent."""
