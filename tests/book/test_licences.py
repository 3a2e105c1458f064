"""The licence page follows the dependencies without anyone's help."""

import json

import pytest
from sphinx.errors import ExtensionError

from nnbook.licences import npm_notices


def test_a_new_npm_dependency_gets_a_notice_or_stops_the_build(tmp_path):
    packages = {
        "": {"name": "a-site"},
        "node_modules/slides": {"version": "6.0.0"},
        "node_modules/slides/node_modules/@made-up/part": {"version": "1.0.0"},
        "node_modules/linter": {"version": "9.0.0", "dev": True},
    }
    (tmp_path / "package-lock.json").write_text(json.dumps({"packages": packages}))
    slides = tmp_path / "node_modules" / "slides"
    part = slides / "node_modules" / "@made-up" / "part"
    part.mkdir(parents=True)
    (slides / "LICENSE").write_text("Show it freely.")
    with pytest.raises(ExtensionError, match="@made-up/part has no licence file"):
        list(npm_notices(tmp_path))

    (part / "licence.md").write_text("Use it freely.")
    assert list(npm_notices(tmp_path)) == [
        ("slides 6.0.0", "Show it freely."),
        ("@made-up/part 1.0.0", "Use it freely."),
    ]
