"""Pixels to cells. `read` is the way in; `found` holds its results and loads nothing heavy."""
