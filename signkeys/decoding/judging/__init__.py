"""Tells spelling from all else that a hand does. It is apart from reading, which takes every movement for spelling."""
