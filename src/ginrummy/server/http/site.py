"""The pages and their files, held in memory and named after their content."""

import gzip
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

from fastapi import FastAPI, Request, Response
from jinja2 import DictLoader, Environment, StrictUndefined

from ginrummy import __version__
from ginrummy.coach.fitted import fitted
from ginrummy.language import ENGLISH
from ginrummy.rules.variants import PRESETS, TERM_VALUES
from ginrummy.server.errors import NotFound

WEB = Path(__file__).parents[2] / "web"
# Not `mimetypes`, which on Windows reads a registry that often calls scripts plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_FOR_EVER = "public, max-age=31536000, immutable"


class File:
    def __init__(self, body: bytes, media_type: str, build: str) -> None:
        self._body = body
        self._media_type = media_type
        self._tag = f'W/"{build}"'

    @cached_property
    def _packed(self) -> bytes:
        return gzip.compress(self._body, mtime=0)

    def response(self, request: Request, *, for_ever: bool = False) -> Response:
        headers = {
            "Cache-Control": _FOR_EVER if for_ever else "no-cache",
            "ETag": self._tag,
            "Vary": "Accept-Encoding",
        }
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        body = self._body
        if "gzip" in request.headers.get("accept-encoding", "") and len(self._packed) < len(body):
            body, headers["Content-Encoding"] = self._packed, "gzip"
        return Response(body, 200, headers, self._media_type)


class Site:
    """`pages` are by URL path. `assets` are by path under web/, and served at /static/BUILD/."""

    def __init__(self) -> None:
        paths = sorted(path for path in WEB.rglob("*") if path.suffix in _TYPES)
        bodies = {path.relative_to(WEB).as_posix(): path.read_bytes() for path in paths}
        self.build = sha256(repr((__version__, bodies, fitted())).encode()).hexdigest()[:12]
        self.pages: dict[str, File] = {}
        self.assets: dict[str, File] = {}
        templates = {}
        for name, body in bodies.items():
            if name.endswith(".html"):
                templates[name] = body.decode()
                continue
            self.assets[name] = self._file(name, body)
            if "/" not in name:
                self.pages[f"/{name}"] = self.assets[name]
        self._add_pages(templates)

    def _add_pages(self, templates: dict[str, str]) -> None:
        """Each template is a page, but for the shared ones, whose names begin with `_`."""
        jinja = Environment(
            loader=DictLoader(templates),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            extensions=["jinja2.ext.i18n"],
        )
        jinja.policies["ext.i18n.trimmed"] = True
        jinja.install_gettext_translations(ENGLISH, newstyle=True)  # type: ignore[attr-defined]
        for name in templates:
            if not (page := Path(name).stem).startswith("_"):
                path = "/" if page == "table" else f"/{page}"
                html = jinja.get_template(name).render(
                    path=path,
                    presets=PRESETS,
                    values=TERM_VALUES,
                    knock_or_wait=fitted().knock_or_wait,
                )
                self.pages[path] = self._file(name, html.encode())

    def _file(self, name: str, body: bytes) -> File:
        suffix = Path(name).suffix
        if suffix in (".html", ".webmanifest"):
            body = body.replace(b'"/static/', f'"/static/{self.build}/'.encode())
        return File(body, _TYPES[suffix], self.build)

    def add_routes(self, app: FastAPI) -> None:
        app.add_route("/static/{path:path}", self._asset, include_in_schema=False)
        for path, file in self.pages.items():
            app.add_route(path, partial(_page, file), name=path, include_in_schema=False)

    async def _asset(self, request: Request) -> Response:
        path = request.path_params["path"]
        build, _, name = path.partition("/")
        file = self.assets.get(path) or self.assets.get(name)
        if file is None:
            raise NotFound("There is no such file.")
        # During an upgrade a page may name another build: serve it, but let nobody keep it.
        return file.response(request, for_ever=build == self.build)


async def _page(file: File, request: Request) -> Response:
    return file.response(request)
