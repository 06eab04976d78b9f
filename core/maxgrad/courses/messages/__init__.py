"""Telling other servers of results."""
