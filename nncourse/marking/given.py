"""A chapter's text may define a function that one of its exercises asks for. That earns no mark.

A notebook lists such definitions in its cells' metadata, but editors can lose that. So those of the
book are also kept here. When a chapter changes one, add the new text: old notebooks have the old.
"""

import re

from nncourse import exercises

IN_THE_BOOK = (
    "def relu(z):\n    return np.maximum(0, z)",
    "def convolve(image, w, b):\n"
    "    patches = np.lib.stride_tricks.sliding_window_view(image, w.shape)\n"
    "    return (patches * w).sum(axis=(2, 3)) + b  # one weighted sum for each patch",
    "def attention(queries, keys, values):\n"
    "    shares = nc.softmax(queries @ keys.T)  # one row for each query, summing to 1\n"
    "    return shares @ values, shares",
)
# The first line, and all the indented or empty lines after it.
DEFINITION = re.compile(r"^(?:def +(\w+)|(\w+) *= *lambda).*(?:\n(?:[ \t].*|$))*", re.MULTILINE)


def definitions(source: str) -> dict[str, str]:
    """The text of each function in a cell that has the name of an exercise's function.

    >>> definitions("relu = lambda z: abs(z)\\ndef other(): ...")
    {'relu': 'relu = lambda z: abs(z)'}
    """
    asked_for = {exercises.get(name).function_name for name in exercises.names()}
    matches = DEFINITION.finditer(source.replace("\r\n", "\n"))
    found = {match[1] or match[2]: match[0].rstrip() for match in matches}
    return {name: text for name, text in found.items() if name in asked_for}
