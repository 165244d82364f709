"""`signkeys measure`: the figures in docs/developers/accuracy.md."""
