"""The files that play leaves behind: saves, replays and records."""
