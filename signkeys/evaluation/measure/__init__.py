"""`signkeys measure`: the figures in docs/accuracy.md."""
