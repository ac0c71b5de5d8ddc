"""What a kind of game needs: its components, events, settings and systems. Nothing below this folder imports it."""
