"""What can be derived from a vault, kept in the device's cache. Losing it costs only time."""
