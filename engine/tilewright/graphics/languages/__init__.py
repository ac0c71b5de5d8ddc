"""Text in the player's language."""
