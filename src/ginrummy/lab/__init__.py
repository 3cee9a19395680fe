"""Measuring and training the players. The server never imports this package."""
