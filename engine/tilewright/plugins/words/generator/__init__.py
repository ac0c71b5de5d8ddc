"""Makes word puzzles."""
