"""Between a dataset's items and a teacher's rows: the sides of the split, and the result."""
