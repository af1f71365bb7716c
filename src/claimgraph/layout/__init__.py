"""Positions for maps and graphs."""
