"""Taking a course: enrolment, the next question, an answer, and what a session shows."""
