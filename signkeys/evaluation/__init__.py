"""Labels, measures of accuracy, and benchmarks."""
