"""Book, column, worksheet, series and site: what goes on which page."""
