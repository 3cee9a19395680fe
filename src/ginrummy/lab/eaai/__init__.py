"""The bridge to the Java referee of the EAAI competition."""
