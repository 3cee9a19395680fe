"""Self-play and learning: how the Expert's weights are made."""
