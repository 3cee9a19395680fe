"""How kernels are compiled, and where the machine code is kept."""

import atexit
import os
import shutil
import stat
import tempfile
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_KERNELS = Path(__file__).parents[1]
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,  # they serve array expressions, which kernels lack
    "_nrt": False,  # kernels allocate nothing, so they can skip counting references
}
_INNER_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _private_folder() -> Path:
    """A temporary folder that only this user can write, since its contents will be run."""
    if hasattr(os, "getuid"):
        # A fixed name lets workers and restarts share one compilation.
        folder = Path(tempfile.gettempdir()) / f"ginrummy-{os.getuid()}"
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
            found = folder.lstat()
            if found.st_uid == os.getuid() and found.st_mode == stat.S_IFDIR | 0o700:
                return folder
        except OSError:
            pass
    folder = Path(tempfile.mkdtemp(prefix="ginrummy-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def cache_folder(sources: Path = _KERNELS) -> Path:
    """Named after the sources, because Numba misses changes in the files that a kernel calls."""
    digest = sha256(numba.__version__.encode())
    for path in sorted({*_KERNELS.rglob("*.py"), *sources.glob("*.py")}):
        digest.update(path.read_bytes())
    name = f"kernels-{digest.hexdigest()[:16]}"
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("ginrummy")) / name
    if not _writable(folder):
        folder = _private_folder() / name
        folder.mkdir(exist_ok=True)
    return folder


def kernel(function: Function) -> Function:
    """Compile a function on first use, and keep the result."""
    config: Any = numba.config
    usual = config.CACHE_DIR
    config.CACHE_DIR = str(cache_folder(Path(function.__code__.co_filename).parent))
    try:
        dispatcher: Any = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        config.CACHE_DIR = usual
    # Other kernels call a copy with no entry from Python, which cuts a third off compiling.
    inner: Any = numba.njit(**_INNER_OPTIONS)(function)
    dispatcher.get_overload = inner.get_overload
    # Left alone, Numba compiles a kernel again for every constant that it is called with.
    dispatcher.get_call_template = lambda args, kws: inner.get_call_template(
        [*map(numba.types.unliteral, args)], kws
    )
    return cast(Function, dispatcher)


def warm_up(use_kernels: Callable[[], object]) -> None:
    """Compile or load all that a function calls: one process compiles while the others wait."""
    with FileLock(cache_folder() / "compiling.lock"):
        use_kernels()
