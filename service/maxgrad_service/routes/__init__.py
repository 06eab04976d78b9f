"""One blueprint a module. `spec` describes them, and a test holds the two together."""
