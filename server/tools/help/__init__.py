"""What `ksp_help` and the tool reference say beyond the tool list, where every word costs a model tokens."""
