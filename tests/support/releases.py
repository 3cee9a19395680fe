"""What releases stored. Each wrote one folder of tests/fixtures: add to them, never remake one."""

import json
import shutil
from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"


def read(path):
    return json.loads((FIXTURES / path).read_bytes())


def restore(release, db):
    """Fill `db` as that release did. Gives each visitor's cookies, and its answers to them."""
    if "://" not in db:
        shutil.copy(FIXTURES / release / "sqlite.db", db)
        return read(f"{release}/sqlite.json")
    import psycopg

    with psycopg.connect(db) as connection:
        connection.execute((FIXTURES / release / "postgres.sql").read_bytes())
    return read(f"{release}/postgres.json")
