"""The scripts that draw the shipped pictures."""
