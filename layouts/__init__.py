"""Templates, styles, fonts, languages and the web edition's files."""
