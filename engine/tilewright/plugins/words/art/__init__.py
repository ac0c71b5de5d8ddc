"""The standard pictures of nouns and word blocks."""
