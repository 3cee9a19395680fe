import io
import sys
from typing import NamedTuple

import pytest

from ginrummy.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def refusal(self):
        """The one line that bad usage or input gets."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def ginrummy(monkeypatch, capsys):
    """Run the command in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["ginrummy", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run
