"""Puzzles: their positions, the shipped library, and which mistakes make one."""
