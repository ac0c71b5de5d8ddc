"""Distances, paths and fields of view on the board."""

from tilewright.core.grid import distances, path, visible

__all__ = ["distances", "path", "visible"]
