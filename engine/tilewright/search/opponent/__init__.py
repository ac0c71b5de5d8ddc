"""The computer opponent, for any game that says whose turn it is."""
