"""Thousands of like things as columns of numbers."""
