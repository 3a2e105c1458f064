"""The preview does the least work that will do, and tells open pages about it."""

import os
import re
from urllib.request import urlopen

import pytest

from nnbook.paths import ROOT
from nnbook.preview import STAMP, ReloadingHandler, work_for
from nnbook.server import serve


@pytest.mark.parametrize(
    ("saved", "work"),
    [
        (["web/styles/page.css", "web/main.js"], "web"),
        (["book/03-neuron.md"], "pages"),
        (["book/03-neuron.md", "web/site.css"], "pages"),
        (["book/03-neuron.md", "nncourse/network.py"], "restart"),
        (["_config.yml"], "restart"),
    ],
)
def test_the_work_follows_what_was_saved(saved, work):
    assert work_for({ROOT / name for name in saved}) == work


def test_a_page_learns_of_a_newer_build(tmp_path):
    (tmp_path / "page.html").write_text("<head></head>")
    (tmp_path / STAMP).touch()
    with serve(tmp_path, handler=ReloadingHandler) as address:

        def get(name):
            with urlopen(address + name) as answer:
                assert answer.headers["Cache-Control"] == "no-store"
                return answer.read().decode()

        own_build = re.search(r'!== "(\d+)"', get("page.html"))[1]
        assert get("last-build") == own_build
        os.utime(tmp_path / STAMP, (1, 1))
        assert get("last-build") != own_build
