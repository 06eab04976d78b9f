"""Checks on real work: how well the rule flags, and what a poll costs."""
