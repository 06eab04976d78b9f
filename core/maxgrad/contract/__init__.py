"""What other programs are written against: the request, the job, the result and the errors."""
