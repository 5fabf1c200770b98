"""The scored tasks for Inspect AI, which names a task after its package: `inspect eval ksp_mcp/suite`."""
