"""One module for each area. Each lists its operations in `OPERATIONS`."""
