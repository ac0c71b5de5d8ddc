"""What a game's look is made of. Nothing here opens a window."""
