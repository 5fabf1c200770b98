"""Turns the choices of the search into craft JSON."""
