"""What would meet a contract: the arguments of a design, or steps, worked out from its conditions alone."""
