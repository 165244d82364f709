"""Fits the models, which needs TensorFlow."""
