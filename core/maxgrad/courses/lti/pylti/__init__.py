"""The protocol itself, through PyLTI1p3next."""
