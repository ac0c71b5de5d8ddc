"""Makes levels of a word game that cannot be won without some given words."""
