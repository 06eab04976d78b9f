"""Where a dataset lies: each kind of place, opened as a tree of named files."""
