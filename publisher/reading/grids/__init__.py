"""What is seen to puzzles: marks, extent, headings and answers."""
