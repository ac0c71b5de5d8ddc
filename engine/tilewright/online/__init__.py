"""Play over a network. Only input travels, through a relay that keeps each player's list of it and runs no game."""
