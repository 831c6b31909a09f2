"""Reads grids from pixels. Start at `read`. `found` has the result types, and needs no OpenCV."""
