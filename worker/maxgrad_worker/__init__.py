"""The RQ worker: run the pipeline, report progress, recover.

A worker is two processes. The parent talks to Redis and never loads torch, so it can always renew
a lease or act on a cancel. Its child (`model_process`) holds the model and never talks to Redis.
"""
