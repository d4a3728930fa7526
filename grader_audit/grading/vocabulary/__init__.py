"""The words the grader knows, as data. Adding a phrasing means adding it to one table here."""
