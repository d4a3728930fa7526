"""Step 1: split an answer into sentences, list items and tables, whatever it is drawn with."""
