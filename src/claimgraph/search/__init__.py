"""Finding items by their words: one index and one ranking for the site, `ask` and `suggest`."""
