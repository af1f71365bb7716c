"""A research knowledge base that shows what its answers rest on."""
