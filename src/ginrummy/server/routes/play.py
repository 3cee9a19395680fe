"""Starting matches and making moves."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import FastAPI, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from ginrummy.players.levels import LEVELS
from ginrummy.rules.variants import VARIANTS
from ginrummy.server.game import Game
from ginrummy.server.routes.common import Body, Nonce, answer, caller
from ginrummy.server.services import Services
from ginrummy.server.shapes import MatchView
from ginrummy.server.store import games, history
from ginrummy.server.table import MoveRequest
from ginrummy.server.views import view


class NewMatch(Body):
    rules: Literal[*VARIANTS]  # type: ignore[valid-type]
    level: Literal[*LEVELS]  # type: ignore[valid-type]
    commitment: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    nonce: Nonce | None = None


class NewMove(Body):
    seq: int
    move: Annotated[str, Field(examples=["stock", "discard 7h"])]
    melds: list[list[str]] | None = None
    nonce: Nonce | None = None


class NewPractice(Body):
    step: Annotated[int, Field(ge=0)] = 0
    swap: bool = False


class Commitment(TypedDict):
    commitment: str


class Level(TypedDict):
    name: str
    description: str


class Choices(TypedDict):
    rules: str
    level: str


class Welcome(TypedDict):
    match: MatchView | None
    last: Choices | None
    levels: list[Level]
    engine_ready: bool


def add_routes(app: FastAPI, services: Services) -> None:
    db, table, rates = services.db, services.table, services.rates

    async def show(status: int, work: Callable[..., Game], *args: object) -> Response:
        return answer(view(await services.play.run(work, *args)), status)

    @app.post(
        "/api/matches/{id}/moves", response_model=MatchView, responses={409: {"model": MatchView}}
    )
    async def move(request: Request, id: str, body: NewMove) -> Response:
        """Make a move, and get the view after the computer's answer."""
        asked = MoveRequest(body.seq, body.move, body.melds, body.nonce or "")
        device = caller(request).device
        # The trip to a thread and back is a third of a move's time, so a lone move skips it.
        if services.play.idle and (game := table.move_at_once(device, id, asked)):
            return answer(view(game))
        return await show(200, table.move, device, id, asked)

    @app.get("/api/matches/{id}", response_model=MatchView)
    async def match(request: Request, id: str) -> Response:
        """A match as it stands."""
        return await show(200, games.load, db, caller(request).device, id)

    @app.post("/api/commitments", status_code=201)
    async def commit(request: Request) -> Commitment:
        """The hash of a secret seed, for one new match."""
        rates.commitments.spend(caller(request).limited)
        return {"commitment": await services.play.run(table.commit)}

    @app.post("/api/matches", status_code=201, response_model=MatchView)
    async def new_match(request: Request, body: NewMatch) -> Response:
        """Deal a new match."""
        rates.matches.spend(caller(request).limited)
        terms = VARIANTS[body.rules], body.level, body.commitment, body.nonce or ""
        return await show(201, table.start, caller(request).device, *terms)

    @app.post("/api/matches/{id}/hands/{n}/practice", status_code=201, response_model=MatchView)
    async def practice(request: Request, id: str, n: int, body: NewPractice) -> Response:
        """Play a finished hand again, from any step and either seat, outside the statistics."""
        rates.matches.spend(caller(request).limited)
        return await show(201, table.practise, caller(request).device, id, n, body.step, body.swap)

    def latest(device: str) -> Game | None:
        match_id = history.latest_match(db, device)
        return games.load(db, device, match_id) if match_id else None

    @app.get("/api/table", response_model=Welcome)
    async def welcome(request: Request) -> Response:
        """What the page needs on opening: the match in progress and the choices for a new one."""
        device = caller(request).device
        game = await services.play.run(latest, device) if device else None
        content: Welcome = {
            "match": view(game) if game and game.match.winner is None else None,
            "last": {"rules": game.match.rules.name, "level": game.level} if game else None,
            "levels": [{"name": name, "description": text} for name, text in LEVELS.items()],
            "engine_ready": services.opponents.engine_ready,
        }
        return answer(content)
