"""The simulation: worlds, games, sessions, and what is stored of them."""
