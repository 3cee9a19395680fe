"""HTTP: parse a request, call a service, and answer."""
