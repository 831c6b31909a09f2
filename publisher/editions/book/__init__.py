"""A book: its settings, its plan of pages, its setting and its cover."""
