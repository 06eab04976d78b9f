"""One way of choosing a lesson a module. `teaching.lesson` holds the table of them."""
