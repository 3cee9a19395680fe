"""Everything that is kept, in SQLite or PostgreSQL: SQL in, records out.

No SQL is written outside this package. An `asker` is the hash of a device's cookie, and a function
that takes one finds only what belongs to that device's visitor.
"""
