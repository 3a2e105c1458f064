"""How much a network can express: its exact linear regions, bounds on them, and constructions.

Import it as ``from nncourse import expressivity as ex``. Its source is laid out like this::

    Without counting:
      bounds, constructions, starts   formulas, and networks that are written down
      occupied, slices                what can be learnt about a network of any size

    A count goes through these in turn:
      question    checks the network and the box. `refusals` has the errors
      regions     holds the public functions, and chooses one of three ways:
        formulas    one hidden layer whose count is known
        quick/      one or two inputs, unless a sign is too close to call
        general/    everything else. To see how exact counting works, read this one
      cells       the `Partition` that is drawn, with its `pieces` and decision `boundary`

    `rounding` has the tolerances and array types that they share.
"""

from nncourse.expressivity.bounds import (
    count_parameters,
    expected_regions,
    lower_bound,
    montufar_lower_bound,
    serra_lower_bound,
    upper_bound,
    zaslavsky,
)
from nncourse.expressivity.cells import Cell, Partition
from nncourse.expressivity.constructions import (
    compose,
    interpolant,
    most_regions,
    sawtooth,
    shallow,
)
from nncourse.expressivity.occupied import count_occupied
from nncourse.expressivity.refusals import PrecisionError, TooManyRegionsError
from nncourse.expressivity.regions import (
    Regions,
    count_pieces,
    count_regions,
    find_regions,
    partition,
)
from nncourse.expressivity.slices import slice_through
from nncourse.expressivity.starts import spread_start

__all__ = [
    "Cell",
    "Partition",
    "PrecisionError",
    "Regions",
    "TooManyRegionsError",
    "compose",
    "count_occupied",
    "count_parameters",
    "count_pieces",
    "count_regions",
    "expected_regions",
    "find_regions",
    "interpolant",
    "lower_bound",
    "montufar_lower_bound",
    "most_regions",
    "partition",
    "sawtooth",
    "serra_lower_bound",
    "shallow",
    "slice_through",
    "spread_start",
    "upper_bound",
    "zaslavsky",
]
