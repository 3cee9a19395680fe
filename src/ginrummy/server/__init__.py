"""The web server. Only its HTTP interface is public: see docs/api.md."""
