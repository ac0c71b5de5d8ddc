"""A level as the editor holds it, apart from any screen."""
