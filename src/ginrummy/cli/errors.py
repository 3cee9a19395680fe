"""How a command refuses."""


class UsageError(Exception):
    """Bad usage or input. `main` prints the message as one line and exits with 2."""
