"""Searches any turn-based game for a win."""
