"""How the bridge fails."""


class BridgeError(Exception):
    """Java, the referee or the opponent cannot be run. The message says why, in one line."""
