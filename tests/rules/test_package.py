import doctest
import importlib
import pkgutil
import subprocess
import sys

import pytest

import ginrummy.rules
from tests.rules.helpers import DOCS


def test_importing_ginrummy_loads_the_rules_and_the_standard_library_only():
    script = (
        "import sys; old = set(sys.modules); from ginrummy import *; print(*set(sys.modules) - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = {name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names}
    others = {name for name in ours if not name.startswith("ginrummy.rules")}
    assert others == {"ginrummy", "ginrummy.language"}


def test_the_examples_in_the_docstrings_hold():
    modules = pkgutil.iter_modules(ginrummy.rules.__path__, "ginrummy.rules.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("page", ["rules.md", "architecture.md"])
def test_the_examples_in_the_docs_hold(page):
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0
