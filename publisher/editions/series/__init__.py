"""A weekly or daily series: its calendar, its puzzles, and each issue's files."""
