"""A visitor's own data: reaching it from another device, the settings, the download, deletion."""

from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from typing_extensions import TypedDict

from ginrummy.server.errors import WrongMoment
from ginrummy.server.http.common import Body, asker, attachment, caller, timestamp
from ginrummy.server.http.download import Download, parts
from ginrummy.server.http.errors import Rejected
from ginrummy.server.http.puzzles import read_day
from ginrummy.server.http.rates import Rates
from ginrummy.server.http.shapes import Done
from ginrummy.server.services import Services
from ginrummy.server.services.puzzles import today
from ginrummy.server.services.visitors import CODE_SECONDS


class Claim(Body):
    code: Annotated[str, Field(max_length=100)]


class Code(TypedDict):
    code: str
    expires_in: int


class Key(TypedDict):
    key: str
    made_at: str


class KeyInForce(TypedDict):
    made_at: str | None


class NewSettings(Body):
    settings: dict[str, Any]


class KeptSettings(TypedDict):
    settings: dict[str, Any]


def add_routes(app: FastAPI, services: Services, rates: Rates) -> None:
    visitors, run = services.visitors, services.play_queue.run

    @app.post("/api/visitor/code", status_code=201)
    async def code(request: Request) -> Code:
        """A single-use code with which another device becomes this visitor."""
        rates.codes.spend(caller(request).limited)
        return {"code": await run(visitors.issue_code, asker(request)), "expires_in": CODE_SECONDS}

    @app.post("/api/visitor/key", status_code=201)
    async def key(request: Request) -> Key:
        """A recovery key, which makes any device this visitor. It replaces the last."""
        rates.codes.spend(caller(request).limited)
        key, made_at = await run(visitors.issue_key, asker(request))
        return {"key": key, "made_at": timestamp(made_at)}

    @app.get("/api/visitor/key")
    async def key_in_force(request: Request) -> KeyInForce:
        """When the visitor's key was made, if they have one. The server cannot show it again."""
        made_at = await run(visitors.key_made_at, asker(request))
        return {"made_at": timestamp(made_at) if made_at else None}

    @app.get("/api/visitor/settings")
    async def settings(request: Request) -> KeptSettings:
        """What was last put, from any of the visitor's devices."""
        return {"settings": await run(visitors.settings, asker(request))}

    @app.put("/api/visitor/settings")
    async def save_settings(request: Request, body: NewSettings) -> KeptSettings:
        """Replace the settings: a small object that the server keeps and does not read."""
        rates.settings.spend(caller(request).limited)
        await run(visitors.save_settings, asker(request), body.settings)
        return {"settings": body.settings}

    @app.post("/api/visitor/claim")
    async def claim(request: Request, body: Claim) -> Done:
        """Use a code or a key. Both devices then share the histories of both."""
        address = caller(request).address
        # Paid first, so that attempts made all at once are counted too. Nobody is exempt.
        rates.wrong_codes.spend(address)
        try:
            await run(visitors.claim, asker(request), body.code)
        except WrongMoment:  # the code itself is right
            rates.wrong_codes.refund(address)
            raise
        rates.wrong_codes.refund(address)
        return {"detail": "The two devices now share their matches."}

    @app.get("/api/visitor/export", response_model=Download)
    async def download(request: Request, date: str | None = None) -> Response:
        """Everything kept about the visitor, short of the hidden cards of hands in play.

        `date` is the player's, for the streak.
        """
        day = read_day(date) or today()
        page = await services.review_queue.run(visitors.matches, asker(request), None)
        text = parts(services, asker(request), page, day)
        return StreamingResponse(text, 200, attachment("ginrummy-data.json"), "application/json")

    @app.delete("/api/visitor")
    async def forget(request: Request) -> Done:
        """Delete everything kept about the visitor, from every device that shares it."""
        if caller(request).cookies.withheld:
            raise Rejected(
                403,
                "This browser sent no cookie, so nothing was deleted. "
                "If you have played here, reload this page and try again.",
            )
        await run(visitors.forget, asker(request))
        caller(request).deleted = True
        return {"detail": "All your data has been deleted."}
