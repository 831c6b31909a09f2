"""The report on a manuscript, for its author."""
