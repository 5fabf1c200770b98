"""Scores a task of the suite by the simulator's history."""
