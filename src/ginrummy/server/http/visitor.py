"""A visitor's own data: carrying it to another device, downloading it and deleting it."""

from typing import Annotated

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from typing_extensions import TypedDict

from ginrummy.server.errors import WrongMoment
from ginrummy.server.http.common import Body, asker, attachment, caller
from ginrummy.server.http.download import Download, parts
from ginrummy.server.http.rates import Rates
from ginrummy.server.http.shapes import Done
from ginrummy.server.services import Services
from ginrummy.server.services.visitors import CODE_SECONDS


class Claim(Body):
    code: Annotated[str, Field(max_length=100)]


class Code(TypedDict):
    code: str
    expires_in: int


def add_routes(app: FastAPI, services: Services, rates: Rates) -> None:
    visitors, run = services.visitors, services.play_queue.run

    @app.post("/api/visitor/code", status_code=201)
    async def code(request: Request) -> Code:
        """A single-use code with which another device becomes this visitor."""
        rates.codes.spend(caller(request).limited)
        return {"code": await run(visitors.issue_code, asker(request)), "expires_in": CODE_SECONDS}

    @app.post("/api/visitor/claim")
    async def claim(request: Request, body: Claim) -> Done:
        """Use a code. Both devices then share the histories of both."""
        address = caller(request).address
        # Paid first, so that attempts made all at once are counted too. Nobody is exempt.
        rates.wrong_codes.spend(address)
        try:
            await run(visitors.claim_code, asker(request), body.code)
        except WrongMoment:  # the code itself is right
            rates.wrong_codes.refund(address)
            raise
        rates.wrong_codes.refund(address)
        return {"detail": "The two devices now share their matches."}

    @app.get("/api/visitor/export", response_model=Download)
    async def download(request: Request) -> Response:
        """Everything kept about the visitor, short of the hidden cards of hands in play."""
        page = await services.review_queue.run(visitors.matches, asker(request), None)
        text = parts(services, asker(request), page)
        return StreamingResponse(text, 200, attachment("ginrummy-data.json"), "application/json")

    @app.delete("/api/visitor")
    async def forget(request: Request) -> Done:
        """Delete everything kept about the visitor, from every device that shares it."""
        await run(visitors.forget, asker(request))
        caller(request).token = b""
        return {"detail": "All your data has been deleted."}
