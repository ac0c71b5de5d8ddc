"""Packs levels and progress for others, and takes in what others have packed."""
