"""Fetches the pinned Pyodide and NumPy from their registries, and makes the files to serve."""

import gzip
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ginrummy.server.errors import SetupError

PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY = "numpy==2.6.0"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
_FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]

_HERE = Path(__file__).parent
_RECIPE = [_HERE / name for name in ("fetch.py", "pack.mjs", "pack.py", "licences.txt")]
# Whatever changes the files changes their folder, and so their addresses.
NAME = sha256("".join(path.read_text("utf-8") for path in _RECIPE).encode()).hexdigest()[:12]
# Many hosts do not know that an .mjs is a script.
_AS_PUBLISHED = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
FILES = (*_AS_PUBLISHED, "python_stdlib.zip", "numpy.zip", "licences.txt")


def fetched(folder: Path | None) -> Path | None:
    """Where this release's files are, each beside its .gz; None until all are there."""
    return folder / NAME if folder and (folder / NAME).is_dir() else None


def fetch(folder: Path) -> Path:
    """They appear at once or not at all, so a running server can start to offer them."""
    if found := fetched(folder):
        return found
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise SetupError("offline play needs npm to fetch its files: install Node.js 18 or newer")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix="fetching-") as temporary:
        work = Path(temporary)
        _run(f"npm could not fetch {PYODIDE}", work, npm, "pack", "--loglevel=error", PYODIDE)
        tarball = _checked(work, "*.tgz", PYODIDE_SHA256)
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet", "download"]
        wanted = [NUMPY, "--no-deps", "--only-binary=:all:", *_FOR_PYODIDE]
        _run(f"pip could not fetch {NUMPY}", work, *pip, *wanted)
        made = _make(work, tarball, _checked(work, "*.whl", NUMPY_SHA256), node)
        if not fetched(folder):  # by another command meanwhile
            made.rename(folder / NAME)
    return folder / NAME


def _run(failure: str, work: Path, *command: str | Path) -> None:
    done = subprocess.run(
        command, cwd=work, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        raise SetupError(f"{failure}: {done.stderr.strip()[:300]}")


def _checked(work: Path, pattern: str, pinned: str) -> Path:
    for path in work.glob(pattern):
        if (digest := sha256(path.read_bytes()).hexdigest()) == pinned:
            return path
        raise SetupError(f"{path.name} has the SHA-256 {digest}, not {pinned}, so it was not used")
    raise SetupError(f"the registry sent no {pattern} file")


def _make(work: Path, tarball: Path, wheel: Path, node: str) -> Path:
    with tarfile.open(tarball) as archive:
        for name in (*_AS_PUBLISHED.values(), "python_stdlib.zip"):
            if member := archive.extractfile(f"package/{name}"):
                (work / name).write_bytes(member.read())
    _run("Node.js 18 or newer is needed to run Pyodide", work, node, _HERE / "pack.mjs")

    texts = [(_HERE / "licences.txt").read_text("utf-8")]
    with ZipFile(wheel) as numpy:
        for path in sorted(numpy.namelist()):
            if (name := path.partition("/licenses/")[2]) and not name.endswith("/"):
                texts.append(f"{'=' * 78}\nNumPy: {name}\n\n{numpy.read(path).decode()}")
    (work / "licences.txt").write_bytes("\n".join(texts).encode())
    made = work / "made"
    made.mkdir()
    for name in FILES:
        body = (work / _AS_PUBLISHED.get(name, name)).read_bytes()
        (made / name).write_bytes(body)
        (made / f"{name}.gz").write_bytes(gzip.compress(body, mtime=0))
    return made
