"""The shipped levels and themes, one folder a game."""
