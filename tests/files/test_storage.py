"""Saving and loading: exact, atomic, and clear about files that are not what they should be."""

import errno
import io
import json
import os
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import nncourse as nc
from nncourse.activations import leaky_relu_with
from nncourse.storage import from_bytes, to_bytes

NET = nc.Network.random([2, 3, 1], output="sigmoid", bias_scale=1)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


def contents(net):
    return (
        [(a.dtype, a.shape, a.tobytes()) for a in net.weights + net.biases],
        [(g.name, g.negative_slope) for g in net.activation_functions],
        net.output,
        None if net.classes is None else (net.classes.dtype, net.classes.tolist()),
        net.feature_names,
    )


def npz(save=np.savez, **arrays):
    buffer = io.BytesIO()
    save(buffer, **arrays)
    return buffer.getvalue()


def members():
    return dict(np.load(io.BytesIO(to_bytes(NET))))


def with_header(**changes):
    header = json.loads(str(members()["header"])) | changes
    return npz(**members() | {"header": json.dumps(header)})


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("classes", [None, ["Rosé", "0"], [-1, 1], [False, True], [0.5, 1.5]])
def test_everything_comes_back_bit_for_bit(tmp_path, dtype, classes):
    hidden = ["relu", leaky_relu_with(1 / 3), "sigmoid", "tanh", "gelu", "identity"] * 2
    net = nc.Network.random([2, *[3] * 12, 2], hidden, "softmax", dtype=dtype, bias_scale=1)
    net.biases[0][:2] = -0.0, np.finfo(dtype).smallest_subnormal
    net.classes, net.feature_names = classes, ['width "mm"', "größe"]
    net.save(tmp_path / "net.npz")
    loaded = nc.Network.load(tmp_path / "net.npz")
    assert contents(loaded) == contents(net)
    assert_array_equal(loaded([[1, -2]]), net([[1, -2]]), strict=True)
    assert all(W.flags.writeable for W in loaded.weights)


def test_a_version_2_file_still_loads():
    net = nc.Network.load(Path(__file__).with_name("network-version-2.npz"))
    assert (net.feature_names, net.target_names) == (["x"], ["double", "half"])
    assert net([4]).tolist() == [[8, 2]]


def test_a_version_1_file_still_loads():
    net = nc.Network.load(Path(__file__).with_name("network-version-1.npz"))
    assert net.feature_names == ["length", "width"]
    assert net.dtype == "float32"
    # z = (1 - 4 + 0.5, 3 + 2 - 1); a = (-0.625, 4); the logit is 2 * -0.625 + 0.5 * 4 + 0.25.
    assert net.logits([[1, 2]]).tolist() == [[1.0]]
    assert net.predict([[1, 2], [0, 9]]).tolist() == ["Rosé", "Iris"]


@pytest.mark.parametrize("name", ["net", "net.v2", "n" * 250])
def test_it_writes_exactly_the_path_given(tmp_path, name):
    NET.save(str(tmp_path / name))
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_failed_save_leaves_the_earlier_file(tmp_path, monkeypatch):
    path = tmp_path / "net.npz"
    path.write_bytes(b"earlier")
    with pytest.raises(ValueError, match="your own activation 'relu'"):
        nc.Network.random([1, 2, 1], nc.Activation(np.sin, name="relu")).save(path)
    broken = NET.copy()
    broken.weights[1][0, 0] = np.nan
    with pytest.raises(ValueError, match=r"weights\[1\] has NaN"):
        broken.save(path)

    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space left.*net\.npz"):
        NET.save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_bad_paths_are_explained(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder"):
        NET.save(tmp_path / "missing" / "net.npz")
    with pytest.raises(OSError, match="not a file"):
        NET.save(tmp_path)
    with pytest.raises(FileNotFoundError):
        nc.Network.load(tmp_path / "missing.npz")


@posix_only
def test_overwriting_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    NET.save(link)
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert contents(nc.Network.load(real)) == contents(NET)


def test_every_cut_is_noticed():
    whole = to_bytes(NET)
    for length in range(2, len(whole), 7):
        with pytest.raises(ValueError, match="damaged or incomplete"):
            from_bytes(whole[:length])


def test_no_changed_byte_gives_a_different_network():
    whole = to_bytes(NET)
    for i in range(len(whole)):
        try:
            loaded = from_bytes(whole[:i] + bytes([whole[i] ^ 0x41]) + whole[i + 1 :])
        except ValueError as error:
            assert str(error).startswith("This file ")
        else:
            assert contents(loaded) == contents(NET)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"length,width\n",
        pickle.dumps([1]),
        npz(weights=np.ones(3)),
        npz(header=np.ones(3)),
        npz(header=np.array([{}])),
        with_header(format="other"),
    ],
    ids=["empty", "text", "pickle", "npz", "npz with header", "npz with pickle", "other format"],
)
def test_a_foreign_file_is_named(tmp_path, content):
    (tmp_path / "other.npz").write_bytes(content)
    with pytest.raises(ValueError, match=r"other\.npz .*not a saved network"):
        nc.Network.load(tmp_path / "other.npz")


def test_a_newer_file_asks_for_an_upgrade():
    with pytest.raises(ValueError, match=r"version 3 .* Upgrade"):
        from_bytes(with_header(version=3, activations="laid out anew"))


@pytest.mark.parametrize(
    "changes", [{"activations": []}, {"version": 0}, {"feature_names": "ab"}, {"output": "exp"}]
)
def test_a_header_that_does_not_fit_is_damage(changes):
    with pytest.raises(ValueError, match="damaged"):
        from_bytes(with_header(**changes))


def test_a_repacked_file_loads_unless_it_inflates_absurdly():
    assert contents(from_bytes(npz(np.savez_compressed, **members()))) == contents(NET)
    with pytest.raises(ValueError, match="would unpack"):
        from_bytes(npz(np.savez_compressed, **members() | {"weights_0": np.zeros(5_000_000)}))


@pytest.mark.parametrize("descr", ["<f8", "<U0"])
def test_an_array_cannot_claim_more_than_the_file_holds(descr):
    buffer = io.BytesIO(npz(**{k: v for k, v in members().items() if k != "classes"}))
    with zipfile.ZipFile(buffer, "a") as archive, archive.open("classes.npy", "w") as file:
        header = {"descr": descr, "fortran_order": False, "shape": (10**12,)}
        np.lib.format.write_array_header_1_0(file, header)
    with pytest.raises(ValueError, match="claims"):
        from_bytes(buffer.getvalue())
