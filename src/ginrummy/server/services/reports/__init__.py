"""Answers that take more work than a move. Each is read, worked out and shaped in the pool."""
