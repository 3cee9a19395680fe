"""The HTTP interface. Each module's `add_routes` registers one group of routes."""
