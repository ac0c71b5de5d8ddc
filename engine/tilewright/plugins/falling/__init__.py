"""Pieces that fall, lock and clear lines, as in Tetris."""
