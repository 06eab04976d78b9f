"""What every package may use: logs, progress, scratch folders, disk space and cores."""
