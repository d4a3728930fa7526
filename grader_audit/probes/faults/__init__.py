"""Each fault edits a draft, or declines when it cannot prove the result wrong. Importing registers them."""

from grader_audit.probes.faults import cells, controls, declining, mistakes, numbers, rows, statements, units

__all__ = ["cells", "controls", "declining", "mistakes", "numbers", "rows", "statements", "units"]
