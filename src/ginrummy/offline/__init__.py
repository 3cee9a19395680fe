"""The game in a browser's worker. Like the server, it applies a request to a match with `table`.

The page keeps the matches, and sends each request with the journal that it is about.
"""
