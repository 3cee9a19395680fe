"""Making the library of puzzles."""
