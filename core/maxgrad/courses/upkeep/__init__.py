"""Erasing, and checking that every API machine uses one database."""
