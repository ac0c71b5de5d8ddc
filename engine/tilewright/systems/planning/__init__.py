"""Whole moves, dead ends and a sense of distance for a game of words. All are guesses, which the solver checks."""
