"""Rule words: sentences on the board, and what they make things do."""
