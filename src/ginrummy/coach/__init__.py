"""Hints and reviews, built on the Expert engine. Its modules load Numba."""
