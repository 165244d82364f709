"""From frames to edits, with no threads and no wall clock."""
