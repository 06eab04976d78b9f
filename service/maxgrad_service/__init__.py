"""The HTTP API: validate, authorise, enqueue, serve. It never loads torch."""
