"""The canvas, which turns boxes, text and pictures into quads."""
