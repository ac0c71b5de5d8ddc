"""Rule words as data."""
