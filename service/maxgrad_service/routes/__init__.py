"""One blueprint a module. `NAME_spec.py` describes `NAME.py`, and a test compares the two."""
