"""The generators of stages, and the search among what they propose."""
