"""The words that readers see, from the catalogues in layouts/languages."""
