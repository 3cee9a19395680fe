"""The pages and their files, held in memory and named after their content."""

import gzip
from collections.abc import Iterator
from functools import cached_property, partial
from gettext import NullTranslations
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter, Request, Response
from jinja2 import DictLoader, Environment, StrictUndefined

from ginrummy.coach.fitted import fitted
from ginrummy.language import ENGLISH, _, speaking
from ginrummy.players.levels import described
from ginrummy.rules.variants import PRESETS, TERM_VALUES
from ginrummy.server.errors import NotFound
from ginrummy.server.http import sources
from ginrummy.server.runtime import fetch
from ginrummy.table.lessons import HOW_TO_PLAY, HOW_TO_WIN, staged

PACKAGE = Path(__file__).parents[2]
WEB = PACKAGE / "web"
# Not `mimetypes`, which on Windows reads a registry that often calls scripts plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
_NOT_MODULES = ("common/old-browser.js", "service-worker.js")
# All of the package that a browser's Python may import.
_ON_A_DEVICE = ("coach", "kernels", "offline", "players", "rules", "table")
FOR_EVER = "public, max-age=31536000, immutable"


def _digest(body: bytes) -> str:
    return sha256(body).hexdigest()[:12]


class File:
    def __init__(self, body: bytes, suffix: str) -> None:
        self.body = body
        self.media_type = TYPES[suffix]
        self._tag = f'W/"{_digest(body)}"'

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def response(self, request: Request, *, for_ever: bool = False) -> Response:
        headers = {
            "Cache-Control": FOR_EVER if for_ever else "no-cache",
            "ETag": self._tag,
            "Vary": "Accept-Encoding",
        }
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        body = self.body
        if "gzip" in request.headers.get("accept-encoding", "") and len(self.packed) < len(body):
            body, headers["Content-Encoding"] = self.packed, "gzip"
        return Response(body, 200, headers, self.media_type)


class Site:
    """`pages` are by URL path. `assets` are by path under web/, and served at /static/BUILD/.

    `python` is the code for a browser to run. Unless `served`, the pages are a static site's.
    """

    def __init__(self, catalogue: NullTranslations = ENGLISH, *, served: bool = True) -> None:
        self.served, self.python = served, _python()
        paths = sorted(path for path in WEB.rglob("*") if path.suffix in TYPES)
        bodies = {path.relative_to(WEB).as_posix(): _read(path) for path in paths}
        self._templates, scripts, sheets = (
            {name: body.decode() for name, body in bodies.items() if name.endswith(suffix)}
            for suffix in (".html", ".js", ".css")
        )
        self._modules = {
            name: sources.Module(name, text)
            for name, text in scripts.items()
            if name not in _NOT_MODULES
        }

        joined = dict(sources.joined(self._modules))
        for screen in {name.partition("/")[0] for name in self._templates} - {"common"}:
            joined[f"{screen}.css"] = sources.layered(_sheets_of(screen, sheets))
        bodies |= {name: text.encode() for name, text in joined.items()}
        digests = sorted((name, _digest(body)) for name, body in (bodies | self.python).items())
        self.build = _digest(repr((digests, fetch.NAME, served)).encode())
        assets = bodies.keys() - self._templates - set(sheets)
        self.assets = {name: self._file(name, bodies[name]) for name in assets}
        self.pages = {
            f"/{path.name}": self.assets[path.name] for path in paths if path.parent == WEB
        }
        with speaking(catalogue):
            self.pages.update(self._render(catalogue))

        self.router = APIRouter()
        self.router.add_route("/static/{path:path}", self._asset, include_in_schema=False)
        for path, file in self.pages.items():
            self.router.add_route(path, partial(_page, file), name=path, include_in_schema=False)

    def _render(self, catalogue: NullTranslations) -> Iterator[tuple[str, File]]:
        """Each template is a page, but for the shared ones, whose names begin with `_`."""
        jinja = Environment(
            loader=DictLoader(self._templates),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            extensions=["jinja2.ext.i18n"],
        )
        jinja.globals["served"] = self.served
        jinja.policies["ext.i18n.trimmed"] = True
        jinja.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
        lessons = [list(map(staged, part)) for part in (HOW_TO_PLAY, HOW_TO_WIN)]
        for name in self._templates:
            if not (page := Path(name).stem).startswith("_"):
                path = "/" if page == "table" else f"/{page}"
                html = jinja.get_template(name).render(
                    path=path,
                    screen=name.partition("/")[0],
                    language=catalogue.info().get("language", "en").replace("_", "-"),
                    translated=partial(sources.translated, self._modules, catalogue),
                    levels=described(),
                    presets=PRESETS,
                    values=TERM_VALUES,
                    knock_or_wait=fitted().knock_or_wait,
                    lessons=lessons,
                )
                yield path, self._file(name, html.encode())

    def _file(self, name: str, body: bytes) -> File:
        suffix = Path(name).suffix
        if suffix in (".html", ".js", ".webmanifest"):
            here = "" if self.served else "."
            body = body.replace(b'"/static/', f'"{here}/static/{self.build}/'.encode())
        return File(body, suffix)

    async def _asset(self, request: Request) -> Response:
        path = request.path_params["path"]
        build, _slash, name = path.partition("/")
        is_code = path.endswith((".css", ".js"))
        file = self.assets.get(path) or self.assets.get(name)
        # A page from before an upgrade must not run this build's code. It reloads instead.
        if file is None or (build != self.build and path not in self.assets and is_code):
            raise NotFound(_("There is no such file."))
        return file.response(request, for_ever=build == self.build)


def _read(path: Path) -> bytes:
    """Text gets the same line endings on every system, so that git leaves a static site alone."""
    return path.read_bytes() if path.suffix == ".png" else path.read_text("utf-8").encode()


def _python() -> dict[str, bytes]:
    """Read now, so that an upgrade on disk cannot reach a device under this build's name."""
    paths = [PACKAGE / "__init__.py", PACKAGE / "language.py"]
    paths += [path for folder in _ON_A_DEVICE for path in (PACKAGE / folder).rglob("*")]
    names = {path.relative_to(PACKAGE.parent).as_posix(): path for path in paths}
    wanted = (name for name in sorted(names) if name.endswith((".json", ".npz", ".py")))
    return {name: names[name].read_bytes() for name in wanted}


def _sheets_of(screen: str, sheets: dict[str, str]) -> dict[str, str]:
    """The table has a frame of its own, in place of the other pages'."""
    return {
        name: text
        for name, text in sheets.items()
        if name.partition("/")[0] in ("common", "board", screen)
        and not (screen == "table" and name.startswith("common/styles/page/"))
    }


async def _page(file: File, request: Request) -> Response:
    return file.response(request)
