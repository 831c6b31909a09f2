"""What a puzzle is: grid, rules, steps, grading, generation, search. No files, no printing."""
