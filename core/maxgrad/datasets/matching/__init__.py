"""Finding the file that each name in a label file means."""
