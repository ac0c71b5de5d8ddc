"""What the host provides: a window, a renderer, a rasteriser and devices. All hosts share the shaders here."""
