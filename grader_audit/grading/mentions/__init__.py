"""Step 2: find the quantities, periods, names and cue words in a stretch of text."""
