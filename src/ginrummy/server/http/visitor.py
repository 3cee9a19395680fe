"""A visitor's own data: reaching it from another device, the settings, the download, deletion."""

from typing import Annotated, Any, TypedDict

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from ginrummy.language import _
from ginrummy.server.http.common import Asking, Body, Done, attachment
from ginrummy.server.http.errors import Rejected
from ginrummy.server.http.puzzles import read_day
from ginrummy.server.services import visitors
from ginrummy.server.services.download import Download, parts
from ginrummy.server.services.puzzles import today
from ginrummy.server.store.joining import key_made_at
from ginrummy.server.store.visitors import is_known, settings
from ginrummy.table.errors import WrongMoment
from ginrummy.table.shapes import timestamp

router = APIRouter(prefix="/api/visitor")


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


@router.post("/code", status_code=201)
async def code(by: Asking) -> Code:
    """A single-use code with which another device becomes this visitor."""
    by.spend(by.rates.codes)
    return {"code": await by.run(visitors.issue_code), "expires_in": visitors.CODE_SECONDS}


@router.post("/key", status_code=201)
async def key(by: Asking) -> Key:
    """A recovery key, which makes any device this visitor. It replaces the last."""
    by.spend(by.rates.codes)
    key, made_at = await by.run(visitors.issue_key)
    return {"key": key, "made_at": timestamp(made_at)}


@router.get("/key")
async def key_in_force(by: Asking) -> KeyInForce:
    """When the visitor's key was made, if they have one. The server cannot show it again."""
    made_at = await by.run(key_made_at)
    return {"made_at": timestamp(made_at) if made_at else None}


@router.get("/settings")
async def kept_settings(by: Asking) -> KeptSettings:
    """What was last put, from any of the visitor's devices."""
    return {"settings": await by.run(settings)}


@router.put("/settings")
async def save_settings(by: Asking, body: NewSettings) -> KeptSettings:
    """Replace the settings: a small object that the server keeps and does not read."""
    by.spend(by.rates.settings)
    await by.run(visitors.save_settings, body.settings)
    return {"settings": body.settings}


@router.post("/claim")
async def claim(by: Asking, body: Claim) -> Done:
    """Use a code or a key. Both devices then share the histories of both."""
    # Paid first, so that attempts made all at once are counted too. Nobody is exempt.
    by.rates.wrong_codes.spend(by.address)
    try:
        await by.run(visitors.claim, body.code)
    except WrongMoment:  # the code itself is right
        by.rates.wrong_codes.refund(by.address)
        raise
    by.rates.wrong_codes.refund(by.address)
    return {"detail": _("The two devices now share their matches.")}


@router.get("/export", response_model=Download)
async def download(by: Asking, date: str | None = None) -> Response:
    """Everything kept about the visitor, short of the hidden cards of hands in play.

    `date` is the player's, for the streak.
    """
    text = parts(by.coach, await by.run(is_known), read_day(date) or today())
    return StreamingResponse(text, 200, attachment("ginrummy-data.json"), "application/json")


@router.delete("")
async def forget(by: Asking) -> Done:
    """Delete everything kept about the visitor, from every device that shares it."""
    if by.cookies.withheld:
        raise Rejected(
            403,
            _(
                "This browser sent no cookie, so nothing was deleted. "
                "If you have played here, reload this page and try again."
            ),
        )
    await by.play(visitors.forget)
    by.deleted = True
    return {"detail": _("All your data has been deleted.")}
