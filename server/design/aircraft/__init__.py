"""The designer's survey jets."""
