"""How well the tutor foresees people, how it teaches made-up learners, and whom exams pass."""
