"""The file that holds a saved network. ``docs/files.md`` describes its format.

`Network` imports this module, so the functions that make one are handed that class as `build`.
"""

import io
import json
import math
import os
import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nncourse.activations import ACTIVATIONS, Activation, leaky_relu_with

Net = TypeVar("Net")

FORMAT = "nncourse.Network"
VERSION = 2

# We never compress, but other programs may repack a file. Past both limits it is not unpacked.
_ALWAYS_UNPACK_BYTES = 2**25
_MOST_INFLATION = 20


def save(net: Any, path: str | os.PathLike[str]) -> None:
    """Write a network to this path, whole or not at all."""
    content = to_bytes(net)
    target = Path(path).expanduser().resolve()  # write through a symbolic link, not over it
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot save to {path}: there is no folder {target.parent}.")
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError(f"Cannot save to {path}: it exists and is not a file that you may write to.")
    # A rename within one folder happens whole or not at all, so we write beside the target.
    draft = target.with_name(f".nncourse-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def load(path: str | os.PathLike[str], build: Callable[..., Net]) -> Net:
    """Read the network at this path."""
    with Path(path).expanduser().open("rb") as file:
        return read(file, os.fspath(path), build)


def to_bytes(net: Any) -> bytes:
    """The contents of a network's file."""
    net = net.copy()  # checks weights edited by hand, so that what we write can be loaded again
    header = {
        "format": FORMAT,
        "version": 1,  # which every release can read
        "activations": [_describe(g) for g in net.activation_functions],
        "output": net.output,
        "feature_names": net.feature_names,
    }
    if net.target_names:
        header |= {"version": 2, "target_names": net.target_names}
    arrays: dict[str, Any] = {"header": np.array(json.dumps(header)), "classes": _classes(net)}
    for l, (W, b) in enumerate(zip(net.weights, net.biases, strict=True)):
        arrays[f"weights_{l}"], arrays[f"biases_{l}"] = W, b
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def _describe(g: Activation) -> dict[str, Any]:
    if not g.built_in:
        raise ValueError(
            f"Cannot save your own activation {g.name!r}: a saved network holds no code. Keep the "
            "arrays in net.weights and net.biases instead, and pass them to nc.Network with your "
            "activation."
        )
    return {"name": g.name} | ({"slope": g.negative_slope} if g.name == "leaky_relu" else {})


def _classes(net: Any) -> NDArray[Any]:
    classes = np.empty(0) if net.classes is None else net.classes
    if classes.dtype.hasobject:  # NumPy would pickle these
        classes = np.array(classes.tolist())
    if classes.dtype.hasobject:
        raise ValueError(f"Cannot save the classes {classes.tolist()}. Use text or plain numbers.")
    return classes


class _Refusal(ValueError):
    """A reason not to load a file, other than damage."""


_FOREIGN = "is not a saved network. Only files written by Network.save can be loaded."


def read(file: IO[bytes], name: str, build: Callable[..., Net]) -> Net:
    """The network in an open file. Messages call the file `name`."""
    try:
        if file.read(2) != b"PK":  # how every zip archive starts
            raise _Refusal(_FOREIGN)
        with zipfile.ZipFile(file) as archive:
            _check_size(archive, file.seek(0, os.SEEK_END))
            return _network(archive, _header(archive), build)
    except _Refusal as reason:
        raise ValueError(f"{name} {reason}") from None
    except MemoryError:
        raise
    except Exception as error:  # zipfile, zlib, json and NumPy each report damage in their own ways
        raise ValueError(
            f"{name} is damaged or incomplete. Copy, download or save it again. ({error})"
        ) from error


def _check_size(archive: zipfile.ZipFile, size: int) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > max(_ALWAYS_UNPACK_BYTES, _MOST_INFLATION * size):
        raise _Refusal(
            f"would unpack from {size:,} to {unpacked:,} bytes, which no file written by "
            "Network.save does. It is damaged or is not a saved network."
        )


def _header(archive: zipfile.ZipFile) -> dict[str, Any]:
    if "header.npy" not in archive.namelist():
        raise _Refusal(_FOREIGN)
    text = _array(archive, "header")
    is_json = text.shape == () and str(text).startswith("{")
    header: dict[str, Any] = json.loads(str(text)) if is_json else {}
    if header.get("format") != FORMAT:
        raise _Refusal(_FOREIGN)
    if header["version"] > VERSION:
        raise _Refusal(
            f"is in version {header['version']} of the format, and this nncourse reads up to "
            f"version {VERSION}. Upgrade nncourse to load it."
        )
    if header["version"] == 1:
        header["target_names"] = None
    names = header["feature_names"], header["target_names"]
    if header["version"] not in (1, 2) or not all(isinstance(n, list | None) for n in names):
        raise ValueError("its header is not valid")
    return header


def _network(archive: zipfile.ZipFile, header: dict[str, Any], build: Callable[..., Net]) -> Net:
    activations = [
        leaky_relu_with(g["slope"]) if g["name"] == "leaky_relu" else ACTIVATIONS[g["name"]]
        for g in header["activations"]
    ]
    layers = range(len(activations) + 1)
    if len(archive.namelist()) != 2 + 2 * len(layers):
        raise ValueError("its header and its arrays disagree on the number of layers")
    weights = [_array(archive, f"weights_{l}") for l in layers]
    biases = [_array(archive, f"biases_{l}") for l in layers]
    classes = _array(archive, "classes")
    return build(
        weights,
        biases,
        activations,
        header["output"],
        weights[0].dtype.name,
        classes=classes if classes.size else None,
        feature_names=header["feature_names"],
        target_names=header["target_names"],
    )


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    """Read one array. `np.load` would set aside as much memory as the file cared to ask for."""
    member = archive.getinfo(f"{name}.npy")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is compressed in a way that NumPy never uses")
    with archive.open(member) as file:
        content = io.BytesIO(file.read(member.file_size))  # reading it all verifies its checksum
    np.lib.format.read_magic(content)
    shape, _, dtype = np.lib.format.read_array_header_1_0(content)
    if dtype.hasobject:
        raise _Refusal(f"holds pickled Python objects, so it {_FOREIGN}")
    if math.prod(shape) * max(1, dtype.itemsize) != member.file_size - content.tell():
        raise ValueError(f"{name} does not hold the {shape} values that it claims to")
    content.seek(0)
    return np.lib.format.read_array(content, allow_pickle=False)
