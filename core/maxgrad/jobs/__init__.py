"""What the service and the workers share: job records, the queue and the store."""
