"""Crossref, arXiv and Retraction Watch. Only `add` and `retractions` use the network."""
