import json
import re
import subprocess
import sys

import pytest

from ginrummy import STANDARD
from tests.rules.helpers import export_match, random_export
from tests.support.releases import FIXTURES

EXPORT = random_export(STANDARD, seed=1)
TEXT = json.dumps(EXPORT)


@pytest.fixture
def verify(ginrummy, tmp_path):
    def run(text, encoding="utf-8"):
        path = tmp_path / "my match.json"
        path.write_bytes(text.encode(encoding))
        return ginrummy("verify", path)

    return run


def test_a_true_export_passes(verify, ginrummy):
    status, out, err = verify(TEXT)
    assert (status, err) == (0, "")
    assert out.startswith("Verified") and f"{len(EXPORT['hands'])} hands" in out
    assert "you {you}, computer {computer}".format(**EXPORT["scores"]) in out
    assert ginrummy("verify", "-", stdin=TEXT.encode()).out == out


def download(*exports):
    matches = [{"view": {"practice": None if e else {"hand": 1}}, "export": e} for e in exports]
    return json.dumps({"format": "ginrummy-visitor", "version": 1, "matches": matches})


def test_every_match_of_a_visitors_data_is_checked(verify):
    status, out, _ = verify(download(EXPORT, None, EXPORT) + " " * 5_000_000)
    assert status == 0
    assert f"2 matches, {2 * len(EXPORT['hands'])} finished hands. Left out: 1 practice" in out
    status, out, _ = verify(download(EXPORT, None, {**EXPORT, "winner": None}))
    assert status == 1 and out.startswith("Not verified: match 3: winner is null")
    assert "nothing to check" in verify(download()).out
    assert "incomplete" in verify(download(EXPORT)[:-1] + ', "complete": false}').refusal


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, for /dev/full")
def test_output_to_a_full_disk_is_one_line():
    command = f"'{sys.executable}' -m ginrummy verify - > /dev/full"
    done = subprocess.run(command, shell=True, input=TEXT, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr == "ginrummy: input or output failed: No space left on device\n"


def test_a_match_with_no_finished_hand_says_so(verify):
    status, out, _ = verify(json.dumps(export_match(STANDARD, [])))
    assert status == 0 and "nothing to check" in out


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_an_export_saved_again_by_an_editor_passes(verify, encoding):
    text = json.dumps(EXPORT, indent="\t", sort_keys=True, ensure_ascii=False) + "\n"
    assert verify(text.replace("\n", "\r\n"), encoding) == verify(TEXT)


def test_a_large_download_in_utf_16_passes(verify):
    assert verify(download(EXPORT) + " " * 3_000_000, "utf-16") == verify(download(EXPORT))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{\n"name": "Süd"}'.encode("cp1252"), "is not UTF-8 text (byte 0xfc, line 2): save it as"),
        ('{"name": "Sü'.encode()[:-1], "or is cut short"),
        (TEXT.encode("utf-16")[:-1], "or is cut short"),
    ],
    ids=["Windows-1252", "half a letter", "half a letter of UTF-16"],
)
def test_bytes_that_are_not_text_are_refused_with_the_cause(ginrummy, data, cause):
    assert cause in ginrummy("verify", "-", stdin=data).refusal


@pytest.mark.parametrize(
    "name", ["1.0.0/export", "1.1.0/export-friend", "1.1.0/export-house-rules", "1.1.0/download"]
)
@pytest.mark.parametrize("spelling", ["{}.0", "{}e0"])
def test_whole_numbers_may_be_written_in_any_way(verify, name, spelling):
    text = (FIXTURES / f"{name}.json").read_text("utf-8")
    saved = re.sub(r'(?<=":)\d+(?=[,}])', lambda number: spelling.format(number[0]), text)
    assert saved != text and json.loads(saved) == json.loads(text)
    assert verify(saved) == verify(text) and verify(saved).status == 0


@pytest.mark.parametrize(
    ("true", "false", "fault"),
    [
        ('"points": ', '"points": 1', "hand 1: result.points is 1"),
        (
            '"gin_bonus": 25',
            '"gin_bonus": 25.5',
            "house: The term 'gin_bonus' must be a whole number",
        ),
        ('"games": 1', '"games": true', "house: The term 'games' must be 1 or 3, not true"),
        (
            '"spades_double": false',
            '"spades_double": 0.0',
            "house: The term 'spades_double' must be true",
        ),
        ('"number": 1', '"number": true', "hand 1: number is true"),
        ('"hands": [', '"hands": [7, ', "hand 1: it is 7, not an object"),
        ('"winner": ', '"winner": "me", "winner": ', "the field 'winner' is given twice"),
    ],
)
def test_a_false_export_exits_1(verify, true, false, fault):
    status, out, err = verify(TEXT.replace(true, false, 1))
    assert (status, err) == (1, "") and out.startswith(f"Not verified: {fault}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("", "empty", id="empty"),
        pytest.param("\ufeff\r\n", "empty", id="blank"),
        pytest.param(TEXT[:-200], "cut short", id="truncated"),
        pytest.param(TEXT + " " * 5_000_000, "the limit is 5 MB", id="huge"),
        pytest.param("[" * 1_000_000, "nested", id="nested lists"),
        pytest.param('{"a":' * 200_000 + "1" + "}" * 200_000, "nested", id="nested objects"),
        pytest.param("9" * 1_000_000, "1000000 digits", id="long number"),
        pytest.param("<!doctype html>", "not valid JSON", id="page"),
        pytest.param("[1, 2]", "not an exported match", id="other JSON"),
        pytest.param(TEXT.replace('"version": 3', '"version": 4'), "version is 4", id="newer"),
    ],
)
def test_what_cannot_be_checked_exits_2(verify, text, cause):
    assert cause in verify(text).refusal


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_exits_2(ginrummy, tmp_path, name):
    assert f"cannot read {tmp_path / name}" in ginrummy("verify", tmp_path / name).refusal
