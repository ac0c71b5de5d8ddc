"""Cards, forms and lists, and the menus that several screens open."""
