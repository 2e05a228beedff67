"""A drill has a few rounds in `make test`, and DRILLS percent of its full count in `make drills`."""

import math
import os
import random

SEED = 8
PERCENT = float(os.environ.get("DRILLS", 0))


def rounds(few, full):
    """The same seeded source of chance, once for each round."""
    return [random.Random(SEED)] * max(few, math.ceil(full * PERCENT / 100))
