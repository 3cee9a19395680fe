"""The rules of Gin Rummy, in plain immutable Python. Standard library only."""
