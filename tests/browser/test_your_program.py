"""The end of "Your network": see the program, download it, stop it, train it, and draw."""

import json
import re

from playwright.sync_api import expect

from support.browser import live_demo, settled, without_maths

RELU = "def relu(z):\n    return z * (z > 0)  # my own ½"
ANSWERS = {"relu": {"code": RELU, "solved": RELU}, "softmax": {"code": "def softmax(Z): return Z"}}


def test_from_saved_answers_to_a_drawn_digit(page, site):
    for name, answer in ANSWERS.items():
        page.add_init_script(
            f"localStorage['nncourse/answers/1/{name}'] = {json.dumps(json.dumps(answer))}"
        )
    without_maths(page)
    page.goto(site + "book/your-network.html")
    panel, demo = page.locator("[data-program]"), live_demo(page, "your-reader")
    status, output = panel.get_by_role("status"), panel.locator(".nn-output")
    settings = panel.get_by_role("textbox", name="Settings")

    def press(name):
        panel.get_by_role("button", name=name, exact=True).click()

    def set_epochs(epochs):
        settings.press("ControlOrMeta+a")
        page.keyboard.insert_text(
            f"SIZES = [64, 64, 10]; EPOCHS = {epochs}; LEARNING_RATE = 0.3; SEED = 0"
        )

    press("Show my program")
    expect(status).to_contain_text("You wrote 1 of")
    expect(panel.get_by_role("textbox", name="Your program", exact=True)).to_contain_text("SIZES")
    expect(panel.locator("[data-part=relu]")).to_contain_text("yours")
    expect(panel.locator("[data-part=softmax]")).to_contain_text("until your answer passes")

    with page.expect_download() as download:
        press("Download")
    assert download.value.suggested_filename == "my_network.py"
    assert RELU in download.value.path().read_text("utf-8")

    set_epochs(100_000)
    press("Train")
    expect(output).to_contain_text("epoch  5")
    press("Stop")
    expect(status).to_have_text("Stopped.")
    expect(demo).to_contain_text("These weights are random")

    set_epochs(10)
    press("Train")
    expect(status).to_contain_text("Trained")
    expect(output).to_contain_text(re.compile(r"My network.*epoch 10: .* 9\d\.\d% right", re.S))
    expect(demo).not_to_contain_text("These weights are random")

    demo.get_by_role("button", name="Clear").click()
    pad = settled(demo).locator("[data-pointer=pad]")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    seven = [(0.22, 0.1), (0.78, 0.1), (0.42, 0.9)]
    for i, (across, down) in enumerate(seven):
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
        if i == 0:
            page.mouse.down()
    page.mouse.up()
    expect(settled(demo)).to_contain_text("The network says 7")
