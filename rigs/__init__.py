"""Servers, made-up data and scripted learners, which the tests and the benchmarks share."""
