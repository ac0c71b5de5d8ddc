"""The systems that read the sentences and act on them."""
