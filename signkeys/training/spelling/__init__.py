"""Trains the CTC model further, on recordings of real spelling."""
