"""The pages and assets of the site, as fragments that know nothing of MkDocs."""
