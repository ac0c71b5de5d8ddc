"""Key bindings, text entry and the clipboard."""
