"""`make bench-service`: the service under load and faults, on real local processes."""
