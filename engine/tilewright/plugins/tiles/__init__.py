"""Number tiles that slide and merge, as in 2048."""
