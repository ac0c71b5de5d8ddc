"""The screen on which a game is played or watched, and its menus."""
