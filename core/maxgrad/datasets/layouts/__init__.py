"""How a dataset is labelled: one module a layout."""
