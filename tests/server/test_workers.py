"""Several workers of one server, as they warm up."""

from concurrent.futures import ThreadPoolExecutor
from ctypes import c_bool
from threading import Event

import pytest
from fastapi.testclient import TestClient

from ginrummy.players.levels import player
from ginrummy.server.app import create_app
from ginrummy.server.run import prepare_database
from ginrummy.server.settings import Settings
from tests.support.servers import wait_until


def test_once_one_worker_is_healthy_a_slower_one_makes_the_move_wait(tmp_path):
    settings, compiled, loaded = Settings(db=str(tmp_path / "gin.db")), c_bool(), Event()
    prepare_database(settings)

    def load_slowly(level):
        assert level != "expert" or loaded.wait(60)
        return player("advanced")

    def worker(load):
        return TestClient(create_app(settings, compiled, players=load))

    def first_move(http):
        view = http.post("/api/matches", json={"rules": "standard", "level": "expert"}).json()
        return http.post(f"/api/matches/{view['id']}/moves", json={"seq": 0, "move": "take"})

    with worker(load_slowly) as slow, ThreadPoolExecutor() as threads:
        assert slow.get("/healthz").json()["warming_up"]
        with worker(lambda _: player("advanced")) as quick:
            wait_until(lambda: quick.get("/healthz").status_code == 200)
        assert slow.get("/healthz").status_code == 200
        answer = threads.submit(first_move, slow)
        with pytest.raises(TimeoutError):
            answer.result(timeout=0.2)
        loaded.set()
        assert answer.result().status_code == 200
