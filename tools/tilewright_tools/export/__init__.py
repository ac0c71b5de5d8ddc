"""`tilewright export`: games as a web page, or as a program that needs no Python."""
