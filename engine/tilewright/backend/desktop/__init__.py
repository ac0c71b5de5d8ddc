"""The back end on pyglet and Pillow."""
