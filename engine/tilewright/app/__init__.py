"""The player's program, without its window: a stack of screens and menus."""
