"""Settles one contradiction: a dialogue, then one plan."""
