"""What is seen to pupils."""
