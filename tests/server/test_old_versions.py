"""Each folder of tests/fixtures was written by a release. Add to them; never make one again."""

import json
import shutil
from pathlib import Path

import pytest

from ginrummy.rules.verify import verify_match
from tests.support.visitors import Visitor

RELEASES = sorted((Path(__file__).parent.parent / "fixtures").glob("*/"))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def holds(new, old):
    """Whether `new` is `old`, but for keys that have been added."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_an_old_database_opens_and_plays_on(serve, tmp_path, release):
    server = serve(db=str(shutil.copy(release / "ginrummy.db", tmp_path)))
    expected = read(release / "visitor.json")
    you = Visitor(server, cookies={"ginrummy": expected["cookie"]})
    for path, answer in expected["answers"].items():
        assert holds(you.get(path), answer), path
    you.view = you.get("/api/table")["match"]
    assert you.finish_match()["winner"]
    verify_match(you.get(f"{you.path}/export"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_an_old_export_verifies(release):
    export = read(release / "export.json")
    verify_match(export)
    assert export["winner"]
