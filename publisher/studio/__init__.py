"""The studio: a local server, and a page on which each piece of work stands beside its pages."""
