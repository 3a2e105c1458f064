"""Tell whether an object has changed, without keeping a copy of it."""

import pickle
import zlib
from types import FunctionType, ModuleType
from typing import Any


def fingerprint(value: object) -> int | None:
    """A checksum of everything in a value, or None if that cannot be read, as with a generator."""
    checksum = _Checksum()
    try:
        _Pickler(checksum, protocol=5).dump(value)
    except Exception:
        return None
    return checksum.value


class _Checksum:
    value = 0

    def write(self, data: Any) -> None:
        self.value = zlib.crc32(data, self.value)


class _Pickler(pickle.Pickler):
    """Also takes modules, and the page's own functions and classes. Nothing is ever unpickled."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, ModuleType):
            return int, (id(thing),)
        if isinstance(thing, FunctionType):
            enclosed = [cell.cell_contents for cell in thing.__closure__ or ()]
            return int, (id(thing),), [enclosed, thing.__defaults__, vars(thing)]
        if isinstance(thing, type) and thing.__module__ == "__main__":
            members = vars(thing).items()
            data = [value for name, value in members if name[0] != "_" and not _is_method(value)]
            return int, (id(thing),), data
        return NotImplemented


def _is_method(member: object) -> bool:
    return hasattr(member, "__get__")
