"""The weights part of the way from a net to one that was trained on from it."""

import numpy as np

from ginrummy.kernels.net import pack, unpack
from ginrummy.players.weights import Weights


def blend(old: Weights, new: Weights, share: float) -> Weights:
    """Some of what training changes is noise, so part of the change errs less than all of it."""
    before, after = unpack(old.net), unpack(new.net)
    blended = {}
    for name, start in before.items():
        mixed = start + share * (after[name] - start)
        # An input that the old net lacked is kept whole. The shape is scaled once, where it joins.
        kept_whole = (start == 0) & (name != "value_second")
        blended[name] = np.where(kept_whole, after[name], mixed)
    return Weights(pack(blended), new.model)
