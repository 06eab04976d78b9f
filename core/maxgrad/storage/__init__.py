"""Where data is kept: the file store and the database."""
