"""Trains the reading network further, on recordings of real spelling."""
