"""Publishing a course, preparing its bank, correcting it, and its links."""
