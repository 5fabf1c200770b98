"""The ways of flying a request, and what each asks of a craft."""
