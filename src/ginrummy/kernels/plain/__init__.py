"""The back end that runs the kernels as they are written, with NumPy for the vectors."""
