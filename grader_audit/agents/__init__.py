"""Running an agent, tagging its failures, scoring the run and gating on it."""
