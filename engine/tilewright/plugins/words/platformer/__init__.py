"""What words do to free bodies."""
