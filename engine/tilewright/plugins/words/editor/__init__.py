"""What the editor gains in a game with words."""
