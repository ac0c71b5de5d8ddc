"""Neighbours, distances, paths and fields of view, on squares and on hexagons."""

from tilewright.core.geometry import Grid
from tilewright.core.grid import distances, neighbours, path, steps_between, visible

__all__ = ["Grid", "distances", "neighbours", "path", "steps_between", "visible"]
