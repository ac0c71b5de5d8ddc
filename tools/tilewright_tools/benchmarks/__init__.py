"""The measurements behind the figures in the manual. Each module runs with `python -m`."""
