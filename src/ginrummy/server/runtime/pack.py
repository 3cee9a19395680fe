"""Runs in Pyodide, and repacks its standard library and NumPy so that they load quickly.

They come as source, and compiling that is most of every start. So what the game imports is
replaced by its bytecode. Other modules stay as source, but for the large ones listed here.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WORK, LIBRARY, NUMPY = Path("/work"), Path("/library"), Path("/numpy")
IMPORTED = ("csv", "gettext", "hashlib", "json", "logging", "numpy", "secrets", "statistics")
UNUSED_IN_LIBRARY = {"_pyrepl", "email", "http", "multiprocessing", "unittest", "xml", "xmlrpc"}
UNUSED_IN_NUMPY = {"f2py", "fft", "polynomial", "random", "testing", "tests"}


def pack(name: str, folder: Path, unused: set[str], imported: set[str]) -> None:
    with ZipFile(WORK / name, "w") as archive:
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder).as_posix()
            if path.suffix not in (".py", ".so") or unused.intersection(path.parts):
                continue
            if inside in imported and path.suffix == ".py":
                unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
                # Pyodide reads its own docstrings. The others are only weight.
                optimize = 0 if "pyodide" in inside else 2
                py_compile.compile(str(path), f"{path}c", inside, True, optimize, unchecked)
                path, inside = path.with_suffix(".pyc"), f"{inside}c"
            archive.writestr(ZipInfo(inside), path.read_bytes(), ZIP_DEFLATED, 9)


def imported_from(place: str) -> set[str]:
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    return {file.partition(f"{place}/")[2] for file in files}


def main() -> None:
    [wheel] = WORK.glob("*.whl")
    ZipFile(wheel).extractall(NUMPY)
    ZipFile(WORK / "python_stdlib.zip").extractall(LIBRARY)
    sys.path.append(str(NUMPY))
    for name in IMPORTED:
        import_module(name)
    of_library, of_numpy = imported_from(".zip"), imported_from(str(NUMPY))
    pack("python_stdlib.zip", LIBRARY, UNUSED_IN_LIBRARY, of_library)
    pack("numpy.zip", NUMPY, UNUSED_IN_NUMPY, of_numpy)


if __name__ == "__main__":
    main()
