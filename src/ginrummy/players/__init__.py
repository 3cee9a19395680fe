"""Computer players. Each is a function from a view and a source of chance to a move."""
