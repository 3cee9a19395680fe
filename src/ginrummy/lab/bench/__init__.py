"""What `ginrummy bench` measures."""
