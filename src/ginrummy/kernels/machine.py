"""All that differs between the two back ends, and the choice between them.

A browser has no Numba. Elsewhere, setting GINRUMMY_PLAIN_KERNELS picks its back end, for tests.
"""

import os
import sys
from typing import TYPE_CHECKING

_PLAIN = sys.platform == "emscripten" or bool(os.environ.get("GINRUMMY_PLAIN_KERNELS"))

if TYPE_CHECKING or not _PLAIN:
    from ginrummy.kernels.compiled import jit as _running
    from ginrummy.kernels.compiled import loops as _loops
    from ginrummy.kernels.compiled import operations as _operations
    from ginrummy.kernels.compiled import records as _records
else:
    from ginrummy.kernels.plain import loops as _loops
    from ginrummy.kernels.plain import operations as _operations
    from ginrummy.kernels.plain import records as _records
    from ginrummy.kernels.plain import running as _running

kernel, warm_up = _running.kernel, _running.warm_up
new_record = _records.new_record
layer, fill_chances = _loops.layer, _loops.fill_chances

count, lowest, leading_zeros = _operations.count, _operations.lowest, _operations.leading_zeros
load, store = _operations.load, _operations.store
add, multiply_add = _operations.add, _operations.multiply_add
at_least, dot = _operations.at_least, _operations.dot
