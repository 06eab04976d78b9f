"""Models of a learner: what teachers plan for, and what evaluation tests."""
