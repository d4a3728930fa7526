"""Step 4: small independent checks of the claims against the key."""
