"""One migration for each version. A released one never changes."""
