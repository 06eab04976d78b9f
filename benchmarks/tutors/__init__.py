"""How well the adaptive tutor predicts people, and how it teaches simulated learners."""
