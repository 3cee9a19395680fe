"""A visitor's own data: carrying it to another device, downloading it and deleting it."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from ginrummy.rules.export import Document
from ginrummy.server.errors import Refusal
from ginrummy.server.routes.common import Body, attachment, caller
from ginrummy.server.routes.history import exported
from ginrummy.server.services import Services
from ginrummy.server.store import games, history, reviews, visitors
from ginrummy.server.views import timestamp, view

PATIENCE_SECONDS = 30


class Claim(Body):
    code: Annotated[str, Field(max_length=100)]


class Code(TypedDict):
    code: str
    expires_in: int


class Done(TypedDict):
    detail: str


def add_routes(app: FastAPI, services: Services) -> None:
    db, rates = services.db, services.rates

    @app.post("/api/visitor/code", status_code=201)
    async def code(request: Request) -> Code:
        """A single-use code with which another device becomes this visitor."""
        rates.codes.spend(caller(request).limited)
        issued = await services.play.run(visitors.issue_code, db, caller(request).device)
        return {"code": issued, "expires_in": visitors.CODE_SECONDS}

    @app.post("/api/visitor/claim")
    async def claim(request: Request, body: Claim) -> Done:
        """Use a code. Both devices then share the histories of both."""
        asker = caller(request)
        # Paid first, so that attempts made all at once are counted too. Nobody is exempt.
        rates.wrong_codes.spend(asker.address)
        if not await services.play.run(visitors.claim_code, db, asker.device, body.code):
            raise Refusal(404, "That code is wrong, has expired or has been used.")
        rates.wrong_codes.refund(asker.address)
        return {"detail": "The two devices now share their matches."}

    def describe(device: str, row: Any) -> bytes:
        hands = games.load_hands(db, device, row.id)
        summaries = reviews.of_match(db, device, row.id)
        return to_json(
            {
                "id": row.id,
                "started_at": timestamp(row.started_at),
                "played_at": timestamp(row.played_at),
                "view": view(hands[-1]),
                "export": None if hands[0].practice else exported(hands),
                "reviews": [{"hand": n, **summaries[n]._asdict()} for n in sorted(summaries)],
            }
        )

    async def patiently(device: str, row: Any) -> bytes:
        """The download has begun, so a refusal could only cut it short."""
        for _ in range(PATIENCE_SECONDS):
            try:
                return await services.study.run(describe, device, row)
            except Refusal as refusal:
                if refusal.status != 503:
                    raise
                await asyncio.sleep(1)
        return await services.study.run(describe, device, row)

    @app.get("/api/visitor/export", response_model=Document)
    async def download(request: Request) -> Response:
        """Everything kept about the visitor, short of the hidden cards of hands in play."""
        device = caller(request).device
        rows = await services.study.run(history.every_match, db, device)

        # A match at a time, so that a long history fills neither the memory nor the queue.
        async def parts() -> AsyncIterator[bytes]:
            yield b'{"format":"ginrummy-visitor","version":1,"matches":['
            for index, row in enumerate(rows):
                yield (b",\n" if index else b"\n") + await patiently(device, row)
            yield b"]}\n"

        return StreamingResponse(parts(), 200, attachment("ginrummy-data.json"), "application/json")

    @app.delete("/api/visitor")
    async def forget(request: Request) -> Done:
        """Delete everything kept about the visitor, from every device that shares it."""
        await services.play.run(visitors.forget, db, caller(request).device)
        caller(request).token = b""
        return {"detail": "All your data has been deleted."}
