"""A match at a table: who sits where, what a request does to it, and what each seat is shown.

It needs only the standard library. Whoever uses it keeps the matches, and passes the computer in.
"""
