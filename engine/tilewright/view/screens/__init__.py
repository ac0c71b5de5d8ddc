"""The screens and panels that every game gets."""
