"""What stands above the stages: cabins, probes, payloads, and their power."""
