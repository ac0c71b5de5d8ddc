"""A game's own files: pictures, sprite sheets, sounds and a font. Each is read when it is first needed."""
