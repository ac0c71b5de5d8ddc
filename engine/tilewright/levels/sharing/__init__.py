"""Levels from other people: codes and collections."""
