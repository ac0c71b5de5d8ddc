"""Evidence that a real-time level is fair, and that its puzzle cannot be skipped."""
