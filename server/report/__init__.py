"""Compares runs of the scored tasks."""
