"""The screens and menus."""
