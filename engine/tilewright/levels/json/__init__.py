"""Levels as JSON."""
