"""One described model for each job, and the recipes that fill them."""
