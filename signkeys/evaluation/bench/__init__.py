"""`signkeys bench`: CPU time and memory, beside MediaPipe Hands."""
