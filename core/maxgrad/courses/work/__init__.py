"""Checks on real work: taking them in, judging them, and fetching them from Label Studio."""
