"""The solver, which searches a game by playing its real systems."""
