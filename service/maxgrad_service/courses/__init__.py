"""What the routes of courses share."""
