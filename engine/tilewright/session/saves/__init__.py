"""What a save, a replay and a record hold, and how older ones are opened."""
