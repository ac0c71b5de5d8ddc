"""Packs, the grammar and the vocabulary. Nothing here knows a world."""
