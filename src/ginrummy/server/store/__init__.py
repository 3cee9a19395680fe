"""Everything that is kept, in SQLite or PostgreSQL. No SQL is written outside this package."""
