"""Users' files to puzzles and pupils."""
