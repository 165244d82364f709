"""Trains the reading network and the judge, on generated spelling."""
