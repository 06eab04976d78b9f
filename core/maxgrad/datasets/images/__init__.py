"""From a file and its box to an upright RGB picture."""
