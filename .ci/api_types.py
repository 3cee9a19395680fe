"""Writes the page's types for the API from /openapi.json. With --check, only compares them."""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from ginrummy.server.app import create_app
from ginrummy.server.settings import Settings

TYPES = Path(__file__).parents[1] / "src/ginrummy/web/common/api-types.d.ts"
# Not in package.json: the generator needs TypeScript 5, and the checks use 7.
GENERATOR = [
    *("npx", "--yes", "--prefer-offline"),
    *("--package=openapi-typescript@7.13.0", "--package=typescript@5.9.3"),
    *("openapi-typescript", "--root-types", "--root-types-no-schema-prefix"),
]


async def openapi(folder: str) -> bytes:
    app = create_app(Settings(db=f"{folder}/unused.db"))
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        return (await client.get("http://localhost/openapi.json")).raise_for_status().content


def main() -> None:
    with TemporaryDirectory() as folder:
        schema = asyncio.run(openapi(folder))
        done = subprocess.run(
            GENERATOR, cwd=folder, input=schema, stdout=subprocess.PIPE, check=True
        )
    if "--check" not in sys.argv:
        TYPES.write_bytes(done.stdout)
    elif TYPES.read_bytes() != done.stdout:
        sys.exit(f"The API has changed. Run: {sys.executable} .ci/api_types.py")


if __name__ == "__main__":
    main()
