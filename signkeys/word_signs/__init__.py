"""Whole-word signs: comparing takes, spotting a sign in the stream, and setting it against the letters of its time."""
