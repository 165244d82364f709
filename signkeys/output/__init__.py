"""Where edits go: the keyboard protocol, a transcript, and speech."""
