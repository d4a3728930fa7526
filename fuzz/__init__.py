"""Coverage-guided fuzzing with atheris: `python -m fuzz answers` or `python -m fuzz files`."""
