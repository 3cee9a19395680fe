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
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        connection.execute((FIXTURES / release / "postgres.sql").read_bytes())
    return read(f"{release}/postgres.json")


def holds(new, old):
    """Whether `new` is `old`, but for keys that have been added."""
    if isinstance(old, dict):
        if old.get("format") == "ginrummy-match":
            old = old | {"version": 3}  # which only adds to the earlier ones
        if not set(old.get("dead_outs", ())) <= set(new.get("dead_outs", ())):
            return False  # 1.0.0 left some out
        lasting = old.keys() - {"dead_outs", "present"}  # a friend's presence runs out
        return all(key in new and holds(new[key], old[key]) for key in lasting)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
