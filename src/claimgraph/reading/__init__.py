"""Files in, items out. Nothing here knows about any other file than the one it reads."""
