"""Keep an instructor's additions out of the tests, and share the tests out among processes."""

import os

import pytest

THEIR_SETTING = os.environ.get("NNCOURSE_FOLDER")
os.environ["NNCOURSE_FOLDER"] = ""
os.environ.setdefault("OMP_NUM_THREADS", "1")  # or PyTorch's threads spin, waiting for a free core


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """Tests that share a page or a build go to one process, and long files start first."""
    for item in items:
        group = "edition" if "edition" in getattr(item, "fixturenames", ()) else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path.parent.name != "browser" and item.path not in slow_files)


@pytest.fixture
def with_their_folder(monkeypatch):
    """For a process that runs whole chapters, which may show an instructor's demos."""
    monkeypatch.delenv("NNCOURSE_FOLDER")
    if THEIR_SETTING is not None:
        monkeypatch.setenv("NNCOURSE_FOLDER", THEIR_SETTING)
