"""What signs type: modes, capitals, spaces, the keys pages and suggestions."""
