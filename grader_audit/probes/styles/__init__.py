"""Layouts set out a result; frames put words around it. Importing the package registers them."""

# The order of registration is the order of plainness.
from grader_audit.probes.styles import prose  # noqa: I001
from grader_audit.probes.styles import tables, data, declining

__all__ = ["data", "declining", "prose", "tables"]
