"""The rules' arithmetic on bitboards, and the Expert's nets, compiled by Numba."""
