"""Pages, packing, grid pictures, themes and fonts. Nothing here writes a file."""
