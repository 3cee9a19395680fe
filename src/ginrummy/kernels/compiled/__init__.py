"""The back end that compiles the kernels with Numba."""
