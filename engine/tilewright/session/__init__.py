"""A game being played: what a game is, how it is set up, and its undo history."""
