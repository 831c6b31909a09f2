"""Simulated pictures of grids, and the training of the network that reads their squares."""
