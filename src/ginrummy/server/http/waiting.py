"""Holding a request until its match changes."""

import asyncio

from fastapi import Request

from ginrummy.server.http.common import Caller
from ginrummy.server.services.waits import Wait
from ginrummy.table.records import Pov


async def until_change(by: Caller, request: Request, wait: Wait) -> Pov | None:
    waits = by.services.waits
    with waits.open(wait, by.limited):
        request.scope["answer_now"] = wait.end  # called by `Protocol` when the server stops
        dropped = asyncio.create_task(_disconnection(request))
        dropped.add_done_callback(lambda _: wait.end())
        try:
            pov = await waits.until_change(wait)
            if dropped.done():
                await waits.leave(wait)
            return pov
        finally:
            dropped.cancel()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
