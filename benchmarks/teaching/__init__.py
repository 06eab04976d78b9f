"""How well each teacher teaches. Run `python -m benchmarks.teaching --help`."""
