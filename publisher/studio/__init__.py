"""The studio: a local server, and a page on which every job is a form beside its pages."""
