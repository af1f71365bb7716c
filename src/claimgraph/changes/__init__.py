"""Two states of a base compared, and the earlier one read from git."""
