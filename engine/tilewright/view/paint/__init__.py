"""Describes a frame as quads from one atlas. Nothing here needs OpenGL."""
