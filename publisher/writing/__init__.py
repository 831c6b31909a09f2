"""A document to PDF or PNG, a grid to SVG, and puzzles to records."""
