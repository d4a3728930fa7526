"""Pens: each writes the values of one column in one chosen way, and knows when what it shows is wrong."""
