"""Bodies that move free of the grid: physics, jumping and projectiles."""
