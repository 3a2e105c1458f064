"""How much a network can express: its exact linear regions, bounds on them, and constructions.

Import it as ``from nncourse import expressivity as ex``. To see how the regions are found, read
`subdivision`, then `faces` and `vertices`.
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
