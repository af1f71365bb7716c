"""Names to items: references, body links, backlinks and addresses."""
