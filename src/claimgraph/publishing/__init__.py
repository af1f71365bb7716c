"""From pages and bundles to a site on disk or on a port: the shell, skipping, staging and serving."""
