"""Starting and watching local processes: Redis, gunicorn and workers."""
