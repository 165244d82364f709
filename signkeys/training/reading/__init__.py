"""Trains the CTC model and the spelling detector, on generated spelling."""
