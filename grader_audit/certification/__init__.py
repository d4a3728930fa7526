"""Sealed holdouts, their ledger, the policy and the certificates."""
