"""All that asks which system this is. The rest of SignKeys uses `current.SYSTEM`."""
