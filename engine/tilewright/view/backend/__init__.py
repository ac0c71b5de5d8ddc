"""All that touches pyglet: the window, the renderer, and the devices."""
