"""Lessons published for learners: the bank, tutors, sessions and reports. Never imports torch."""
