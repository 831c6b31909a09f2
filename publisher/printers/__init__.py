"""Printers' profiles, and whether a PDF meets them."""
