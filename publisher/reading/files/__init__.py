"""One module a format: bytes to what the author sees."""
