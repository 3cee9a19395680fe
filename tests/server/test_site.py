"""Serving the pages and their files."""

import re

import pytest

from ginrummy.server.http import site

RELEASED = ["/", "/data", "/deals", "/melds", "/progress", "/review", "/rules", "/strategy"]


@pytest.mark.parametrize(
    "path", sorted({*RELEASED, *site.Site().pages} - {"/manifest.webmanifest"})
)
def test_a_page_is_checked_each_time_and_its_files_are_kept_for_ever(plain_server, path):
    http = plain_server.client()
    page = http.get(path)
    assert (page.headers["Cache-Control"], page.headers["Content-Encoding"]) == ("no-cache", "gzip")
    assert http.get(path, headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    build = http.get("/api/table").headers["X-Ginrummy-Build"]
    files = re.findall(r'"(/static/[^"#]+)', page.text)
    assert files
    for file in files:
        assert file.startswith(f"/static/{build}/")
        assert "immutable" in http.get(file).headers["Cache-Control"]


def test_a_file_of_another_build_is_served_but_not_kept(plain_server):
    response = plain_server.client().get("/static/000000000000/common/api.js")
    assert response.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert response.headers["Cache-Control"] == "no-cache"


def test_nothing_outside_the_web_folder_is_served(plain_server):
    assert plain_server.client().get("/static/x/..%2fserver%2fapp.py").status_code == 404


def test_a_changed_file_changes_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "WEB", tmp_path)
    builds = []
    for script in ("one", "one", "two"):
        (tmp_path / "main.js").write_text(script)
        builds.append(site.Site().build)
    assert builds[0] == builds[1] != builds[2]


def test_templates_are_served_only_as_pages(plain_server):
    http = plain_server.client()
    assert http.get("/manifest.webmanifest").json()["start_url"] == "/"
    for path in ("/_frame", "/table", "/static/x/table/table.html"):
        assert http.get(path).status_code == 404
