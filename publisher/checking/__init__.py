"""Findings about a manuscript, and repairs."""
