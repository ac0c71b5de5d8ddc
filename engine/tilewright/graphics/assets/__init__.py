"""A game's own pictures, sounds and fonts."""
