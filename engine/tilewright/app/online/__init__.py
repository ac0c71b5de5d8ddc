"""The screens of online play: choosing an opponent, hosting and joining, the lobby, and the match."""
