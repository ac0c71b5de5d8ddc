"""Hands levels on: as a code, as a copy, or as a collection."""
