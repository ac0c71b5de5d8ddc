"""The systems that any kind of game may use: input and timers."""
