"""The studio by a double click, with no terminal."""
