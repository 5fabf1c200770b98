"""Plays an agent on many tasks and seeds, and keeps what it scored."""
