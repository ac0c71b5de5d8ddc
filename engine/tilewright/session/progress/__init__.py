"""The player's folder: where saves and records are kept, and which level each belongs to."""
