"""Sentences on the board that are the rules of the game."""
