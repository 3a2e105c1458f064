"""What the functions of Python, NumPy and this package do to their arguments, by name.

Any other function is taken to change nothing, and to return a new object.
"""

import re

import numpy as np

# Two things that have no name in the code, and that cells share as they share names.
SETTINGS = "<settings>"  # print options, and whatever is assigned to a module
RANDOM = "<random>"  # the generators behind np.random.rand() and random.random()

CHANGES_SETTINGS = re.compile(r".*\.(set_printoptions|seterr|simplefilter|filterwarnings)")
USES_GLOBAL_GENERATOR = re.compile(r"(numpy\.)?random\.(?!default_rng)[a-z_]+")

CHANGE_THEIR_OWNER = {
    *("append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse"),
    *("update", "setdefault", "popitem", "add", "discard", "fill", "resize", "put"),
    *("step", "epoch"),
    *(name for name in dir(np.random.Generator) if not name.startswith("_")),
}
CHANGE_THEIR_FIRST_ARGUMENT = {
    *("next", "setattr", "shuffle", "fill_diagonal", "copyto", "put", "place", "putmask", "at"),
    *("step", "train_epoch"),
}
RETURN_PARTS_OF_THEIR_INPUT = {
    *("reshape", "ravel", "squeeze", "transpose", "view", "asarray"),
    *("list", "tuple", "dict", "sorted", "reversed", "iter", "zip", "enumerate", "filter"),
    *("items", "values", "get"),
}
# Their results change with any use.
RETURN_SOMETHING_WITH_STATE = {
    *("default_rng", "Generator", "RandomState", "Random"),
    *("iter", "zip", "enumerate", "map", "filter", "reversed"),
}
PLAIN_ATTRIBUTES = {"shape", "size", "ndim", "dtype"}  # no change to these reaches their owner
