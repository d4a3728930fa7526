"""Every speed target, measured beside the peers: `python -m benchmarks`."""
