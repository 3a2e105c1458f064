"""Save a network to a file and load it back, bit for bit.

The file is an ordinary NumPy ``.npz`` archive, described in ``docs/files.md``. It holds numbers
and text but no pickled objects, so loading one cannot run code.
"""

import io
import os

from nncourse.network import Network
from nncourse.support import network_file


def save(net: Network, path: str | os.PathLike[str]) -> None:
    """Write a network to exactly this path. If that fails, an earlier file there is unharmed.

    Parameters
    ----------
    net
        A network whose activations are all built in.
    path
        Where to write. No suffix is added; ".npz" is the usual one.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     save(Network.random([2, 3, 1]), f"{folder}/net.npz")
    ...     load(f"{folder}/net.npz")
    Network(2-3-1, relu, identity output, 13 parameters)
    """
    network_file.save(net, path)


def load(path: str | os.PathLike[str]) -> Network:
    """Read a network that `save` wrote.

    Raises
    ------
    ValueError
        If the file is damaged, is not a saved network, or comes from a newer nncourse.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     save(Network([[[0.1]]], [[0]]), f"{folder}/net.npz")
    ...     load(f"{folder}/net.npz").weights
    [array([[0.1]])]
    """
    return network_file.load(path, Network)


def to_bytes(net: Network) -> bytes:
    """The contents of the file that `save` would write, such as for a browser to download.

    Examples
    --------
    >>> import numpy as np
    >>> with np.load(io.BytesIO(to_bytes(Network.random([2, 1])))) as archive:
    ...     archive.files
    ['header', 'classes', 'weights_0', 'biases_0']
    """
    return network_file.to_bytes(net)


def from_bytes(content: bytes) -> Network:
    """The network in the contents of a saved file. It raises the same errors as `load`.

    Examples
    --------
    >>> from_bytes(to_bytes(Network.random([2, 3, 1], "tanh")))
    Network(2-3-1, tanh, identity output, 13 parameters)
    """
    return network_file.read(io.BytesIO(content), "This file", Network)
