"""What is done once, in the process from which the tests' servers are forked."""

import gc
from contextlib import suppress
from functools import cache

import alembic.command  # noqa: F401
import sqlalchemy.dialects.postgresql  # noqa: F401
from fastapi import routing

import tests.support.servers  # noqa: F401
from ginrummy.coach import hints, mistakes, review  # noqa: F401
from ginrummy.coach.puzzles import fairness  # noqa: F401
from ginrummy.players import expert
from ginrummy.server import app
from ginrummy.server.settings import Settings

with suppress(ImportError):
    import psycopg  # noqa: F401
    import uvloop  # noqa: F401

# Otherwise a server loads the engine at its first review, while a test's patience runs out.
expert.prepare()

# The pages and the answers' schemas are the same for every server, and most of its start.
app.Site = cache(app.Site)
routing.create_model_field = cache(routing.create_model_field)
app.create_app(Settings(db="never-opened.db"))
gc.freeze()
