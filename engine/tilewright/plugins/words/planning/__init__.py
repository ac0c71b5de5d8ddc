"""The solver's help with word puzzles."""
