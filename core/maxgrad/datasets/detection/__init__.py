"""Choosing which of a dataset's folders and label files give the labels."""
