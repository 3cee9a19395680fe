"""The pages and their files, held in memory and named after their content."""

import gzip
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from ginrummy import __version__

WEB = Path(__file__).parent.parent / "web"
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
        self.build = sha256(repr((__version__, bodies)).encode()).hexdigest()[:12]
        self.pages: dict[str, File] = {}
        self.assets: dict[str, File] = {}
        for name, body in bodies.items():
            suffix = Path(name).suffix
            if suffix in (".html", ".webmanifest"):
                body = body.replace(b'"/static/', f'"/static/{self.build}/'.encode())
            file = File(body, _TYPES[suffix], self.build)
            if "/" not in name:
                self.pages["/" if name == "index.html" else f"/{name.removesuffix('.html')}"] = file
            if suffix != ".html":
                self.assets[name] = file
