"""From labelled entries to the items of a job: which are used, and under what label."""
