"""The tests are about the course's own demos and exercises, whatever an instructor has added."""

import os

import pytest

THEIR_SETTING = os.environ.get("NNCOURSE_FOLDER")
os.environ["NNCOURSE_FOLDER"] = ""


@pytest.fixture
def with_their_folder(monkeypatch):
    """For a process that runs whole chapters, which may show an instructor's demos."""
    monkeypatch.delenv("NNCOURSE_FOLDER")
    if THEIR_SETTING is not None:
        monkeypatch.setenv("NNCOURSE_FOLDER", THEIR_SETTING)
