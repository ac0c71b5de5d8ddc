"""Components that hold thousands of like things as columns of numbers."""

from tilewright.plugins.crowds.crowd import Column, Crowd, column, directions, uniform

__all__ = ["Column", "Crowd", "column", "directions", "uniform"]
