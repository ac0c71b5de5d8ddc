"""Pieces that fall, lock and clear rows."""
