"""The Python half of the site's host: it keeps a page's demos between frames, and across visits."""

import pickle
from base64 import b64decode, b64encode
from typing import Any

from nncourse.demos import create
from nncourse.demos.demo import Demo, Event, Update

MOST_SAVED_BYTES = 1_600_000  # a tab has little room

_open: dict[str, Demo] = {}


def update(name: str, values: dict[str, Any], events: list[Event]) -> Update:
    """Pass events to a demo. One that is not open yet starts from the page's `values`."""
    demo = _open.pop(name, None)  # so that a demo that raises starts afresh on a retry
    if demo is None:
        demo = create(name)
        result = demo.handle([*demo.restoring(values), *events])
        result["values"] |= {k: v for k, v in demo.values.items() if values.get(k, v) != v}
    else:
        result = demo.handle(events)
    _open[name] = demo
    return result


def save(name: str) -> str:
    """An open demo's whole state as text, or "" if there is too much of it."""
    state = pickle.dumps(_open[name])
    return b64encode(state).decode() if len(state) <= MOST_SAVED_BYTES else ""


def resume(name: str, trail: dict[str, Any], events: list[Event]) -> Update:
    """Make a demo again from its trail, as `web/trail.js` keeps it, then pass it new events.

    The state comes from `save` in the same tab and edition, so it is safe to unpickle.
    """
    _open.pop(name, None)
    if trail["state"]:
        _open[name] = pickle.loads(b64decode(trail["state"]))
    update(name, trail["values"], trail["events"])  # whatever these saved is not saved again
    result = update(name, {}, events)
    result["values"] = _open[name].values
    return result
