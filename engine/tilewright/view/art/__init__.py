"""The standard words, drawn: for any game with rule words."""
