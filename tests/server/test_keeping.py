"""Serving the release that a device keeps."""

from hashlib import sha256

from ginrummy.server.runtime.fetch import NAME
from tests.support.devices import runtime


def test_it_is_offered_once_fetched_and_every_file_is_as_listed(serve, tmp_path):
    http = serve(runtime=tmp_path).client()
    assert http.get("/api/table").json()["offline"] is False
    assert http.get("/offline/release.json").status_code == 404

    (tmp_path / NAME).symlink_to(runtime() / NAME)
    table, listed = http.get("/api/table"), http.get("/offline/release.json")
    release = listed.json()
    assert table.json()["offline"] is True
    assert release["build"] == table.headers["X-Ginrummy-Build"]
    assert listed.headers["Cache-Control"] == "no-cache"
    may_compile = []
    for path, file in release["files"].items():
        served = http.get(f"/{path}")
        assert sha256(served.content).hexdigest() == file["sha256"], path
        assert "immutable" in served.headers["Cache-Control"]
        assert served.num_bytes_downloaded <= file["packed"]
        if "eval" in served.headers.get("Content-Security-Policy", ""):
            may_compile.append(path.split("/", 2)[2])
    assert may_compile == ["common/device/worker.js"]
    assert sum(file["packed"] for file in release["files"].values()) < 14e6

    plain = http.get(f"/offline/{NAME}/licences.txt", headers={"Accept-Encoding": "identity"})
    for licence in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE", "NumPy Developers"):
        assert licence in plain.text
    for path in (f"{'0' * 12}/game.zip", f"{NAME}/numpy.zip.gz", f"{NAME}/..%2ftests.lock"):
        assert http.get(f"/offline/{path}").status_code == 404
