"""Step 3: work out what each figure is said of, without looking at whether it is right."""
