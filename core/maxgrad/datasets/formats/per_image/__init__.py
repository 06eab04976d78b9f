"""The layouts that have a label file for each image."""
