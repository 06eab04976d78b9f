"""What the owner reads: the roster, the report, the CSV files and a study's statistics."""
