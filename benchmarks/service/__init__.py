"""`make bench-service`: polling, recovery and a worker's memory, on real local processes."""
