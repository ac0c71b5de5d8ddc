"""`BoardLook`, the finished screen that shows the things of every plug-in here."""
