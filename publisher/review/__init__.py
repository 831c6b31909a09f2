"""Findings about a manuscript, and their report."""
