"""Maps from the Tiled editor, in XML (.tmx) or JSON (.tmj)."""
