"""The level model, and one reader for each format."""
