"""The pages and their files."""

from functools import partial

from fastapi import FastAPI, Request, Response

from ginrummy.server.errors import Refusal
from ginrummy.server.site import File, Site


def add_routes(app: FastAPI, site: Site) -> None:
    async def page(file: File, request: Request) -> Response:
        return file.response(request)

    async def asset(request: Request) -> Response:
        path = request.path_params["path"]
        build, _, name = path.partition("/")
        file = site.assets.get(path) or site.assets.get(name)
        if file is None:
            raise Refusal(404, "There is no such file.")
        # During an upgrade a page may name another build: serve it, but let nobody keep it.
        return file.response(request, for_ever=build == site.build)

    app.add_route("/static/{path:path}", asset, include_in_schema=False)
    for path, file in site.pages.items():
        app.add_route(path, partial(page, file), name=path, include_in_schema=False)
