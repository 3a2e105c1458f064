"""Links hold the whole set-up, keep their meaning, and fail gently."""

import re

import pytest

from nnbook.paths import BOOK
from nncourse import demos
from nncourse.demos import browser
from nncourse.demos.gallery.playground.links import DEFAULTS, KEYS, read_link
from nncourse.demos.gallery.playground.settings import HIDEABLE
from support.playground import change, drag, opened, play, press

EVERYTHING = (
    "data=hand&classes=3&points=120&noise=0.2&test=30&sample=4&inputs=x2,x1x2&layers=3,32,1"
    "&activation=tanh&init=equal&seed=9999&optimiser=adam&rate=0.00001&batch=all&l1=0.0001&l2=10"
    "&loss=squared_error&speed=batch&regions=off&testpoints=on&sharp=on&hide=rate,weights"
    "&placed=0.5,-1.2,0;0,0.01,4"
)


def test_a_link_with_every_key_is_written_back_as_it_was_read():
    assert re.findall(r"(\w+)=", EVERYTHING) == list(KEYS)
    assert opened(EVERYTHING).link == EVERYTHING
    assert opened(f"https://example.org/a.html#{EVERYTHING.replace(',', '%2C')}").link == EVERYTHING


def test_the_page_documents_every_key_with_its_true_default():
    page = (BOOK / "playground.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \|.*\| `(.+)` \|$", page, re.MULTILINE)
    assert [key for key, _ in rows] == list(KEYS)
    assert read_link("&".join(map("=".join, rows))) == (DEFAULTS, "")


def test_the_link_of_a_set_up_made_by_hand_gives_the_same_run():
    demo = demos.create("playground")
    change(demo, data="hand", depth=3, width=5, width_2=2, seed=4, rate=0.3)
    drag(demo, "data", (-0.004, 0.123), (0.5, 0.5))
    change(demo, brush="class 2")
    link = drag(demo, "data", (-1, -1))["values"]["link"]
    assert link == "data=hand&layers=5,2,5&seed=4&rate=0.3&placed=0,0.12,0;0.5,0.5,0;-1,-1,2"
    assert play(opened(link), 5)["svg"] == play(demo, 5)["svg"]


@pytest.mark.parametrize(
    "fault",
    [
        *("layers=33", "layers=4,,4", "layers=" + "1," * 8 + "1", "layers=1.5", "layers="),
        *("rate=nan", "rate=0.02", "noise=inf", "noise=-1", "points=25", "seed=1e400", "seed=0.5"),
        *("inputs=none", "inputs=x3", "hide=all", "regions=1", "activation", "colour=red"),
        *("placed=9,9,0", "placed=0,nan,0", "placed=0,0,5", "placed=0,0", "%ff%00", "x" * 9000),
        "placed=" + "0,0,0;" * 300 + "0,0,0",
    ],
    ids=lambda fault: fault[:20],
)
def test_a_faulty_part_falls_back_with_a_message_and_the_rest_is_kept(fault):
    demo = demos.create("playground")
    notice = change(demo, link=f"data=xor&{fault}&batch=5")["notice"]
    assert "could not be used" in notice and len(notice) < 500
    assert demo.link == "data=xor&batch=5"


def test_following_the_same_link_starts_again():
    demo = opened("data=xor")
    play(demo, 2)
    assert change(demo, link="data=xor")["values"]["playing"] is False
    assert demo.run.steps == 0


def test_an_instructor_can_hide_every_control():
    demo = opened(f"data=xor&hide={','.join(HIDEABLE)}")
    assert demo.hidden() == set(demo.controls)
    drag(demo, "network", (154, 60), (200, 60))
    assert demo.run.changes == {}


def test_hidden_controls_can_be_brought_back_and_the_run_goes_on():
    demo = opened("data=xor&hide=seed,play")
    assert "unhide" not in press(demo, "step")["hidden"]
    hidden = press(demo, "unhide")["hidden"]
    assert "unhide" in hidden and not {"seed", "playing"} & set(hidden)
    assert (demo.link, demo.run.epoch) == ("data=xor", 1)


def test_a_restarted_python_recovers_the_set_up_but_invents_no_edit(monkeypatch):
    monkeypatch.setattr(browser, "_open", {})
    old = opened(EVERYTHING)
    change(old, weight=7)
    update = browser.update("playground", old.values, [])
    assert browser._open["playground"].link == EVERYTHING
    assert update["values"]["weight"] == 0.3
