"""The exam's rule, mastery and a learner's standing. Pure: no I/O, and the time is an argument."""
