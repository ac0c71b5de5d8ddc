"""The games that `tilewright new` copies. In each, `my-game`, `my_game` and `My game` stand for the new one's names."""
