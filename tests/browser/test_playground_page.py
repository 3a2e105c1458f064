"""The playground on the built site, used as a reader would use it."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import nncourse as nc
from support.browser import live_demo, settled

PAGE = "book/playground.html"
FLOWERS = (
    "length,width,kind\n5.1,3.5,<b>Rosé\n4.9,,<b>Rosé\n6.4,3.2,Iris\n6.9,3.1,Iris\n5,3,<b>Rosé"
)


def download(page, demo, label, folder):
    with page.expect_download() as saving:
        demo.get_by_role("button", name=label).click()
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


def test_links_set_it_up_from_outside_and_from_the_page_and_follow_the_controls(page, site):
    page.goto(f"{site}{PAGE}#data=spirals&layers=3,99&rate=0.1&hide=activation")
    demo = live_demo(page, "playground")
    expect(demo.locator(".nn-notice")).to_contain_text("In “layers=3,99”, layers must be")
    expect(demo.locator("[name=data] :checked")).to_have_text("Spirals")
    expect(demo.locator("[name=activation]")).to_be_hidden()
    demo.locator("[name=depth]").press("ArrowLeft")
    expect(page).to_have_url(f"{site}{PAGE}#data=spirals&layers=6&rate=0.1&hide=activation")
    expect(demo.locator(".nn-notice")).to_be_empty()

    readout = demo.locator(".nn-readout")
    for start in ("Before", "After 1 epoch"):  # the second time, the address holds this set-up
        page.locator("#switch-off-the-activation").get_by_role("link", name="Set it up").click()
        expect(readout).to_contain_text(re.compile(f"{start}.*177 par", re.S))
        expect(demo.locator(".nn-task")).to_contain_text("no activation function")
        expect(demo.get_by_role("button", name="Play")).to_be_in_viewport()
        demo.get_by_role("button", name="Step").press("Enter")
        settled(demo)
    expect(readout).to_contain_text("After 2 epochs")


def test_no_navigation_loses_the_weights_or_the_set_up(page, site):
    page.goto(site + PAGE)
    demo = live_demo(page, "playground")
    readout, value = demo.locator(".nn-readout"), demo.get_by_role("spinbutton", name="Value")
    demo.get_by_role("button", name="Play").click()
    expect(readout).to_contain_text(re.compile(r"After \d\d"))
    demo.get_by_role("button", name="Pause").click()
    trained = settled(demo).locator(".nn-readout").inner_text()

    page.locator("#solve-xor-by-hand").get_by_role("link", name="Set it up").click()
    expect(demo.get_by_role("button", name="Play")).to_be_hidden()
    address = page.url
    demo.locator("summary", has_text="Weights").click()
    value.fill("2.5")
    value.press("Enter")
    expect(readout).to_contain_text("1 of the 2 hidden units")

    def is_wired():
        expect(page).to_have_url(address)
        expect(readout).to_contain_text("1 of the 2 hidden units")
        expect(settled(demo).get_by_role("spinbutton", name="Value")).to_have_value("2.5")
        expect(demo.locator(".nn-task")).to_contain_text("Every weight is 0")

    demo.get_by_role("link", name="Back to the text").click()
    expect(page.get_by_role("heading", name="Solve XOR by hand")).to_be_in_viewport()
    is_wired()
    page.go_back()
    is_wired()
    page.go_back()
    expect(readout).to_have_text(trained)
    page.go_forward()
    is_wired()
    page.reload()
    is_wired()

    demo.get_by_role("button", name="Show hidden controls").click()
    address = f"{site}{PAGE}#data=xor&layers=2&init=zero"
    expect(demo.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("link", name="chapter 8").first.click()
    page.wait_for_url("**/08-*")
    page.go_back()
    is_wired()


def test_a_file_stays_in_the_browser_and_the_script_repeats_its_run(
    page, context, site, tmp_path, monkeypatch
):
    (tmp_path / "flowers.csv").write_text(FLOWERS, "utf-8")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(20_000_001)
    page.goto(f"{site}{PAGE}#data=file&test=20")
    demo = live_demo(page, "playground")
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    demo.get_by_label("Choose a CSV file").set_input_files(tmp_path / "huge.csv")
    expect(demo.locator(".nn-notice")).to_contain_text("larger than 20 MB")
    demo.get_by_label("Choose a CSV file").set_input_files(tmp_path / "flowers.csv")
    expect(demo.locator(".nn-notice")).to_contain_text("Left out 1 of 5 rows")
    expect(demo.get_by_label("Predict")).to_have_value("kind")
    expect(demo.get_by_role("img")).to_contain_text("<b>Rosé")

    demo.get_by_role("button", name="Play").click()
    expect(demo.locator(".nn-readout")).to_contain_text("After")
    demo.locator("[name=rate]").press("ArrowRight")
    demo.locator("summary", has_text="Weights").click()
    demo.get_by_role("spinbutton", name="Value").fill("-1.5")
    page.keyboard.press("Enter")
    demo.get_by_role("button", name="Step").click()
    demo.locator("summary", has_text="Save and share").click()
    script = download(page, settled(demo), "Save script", tmp_path).read_text("utf-8")
    net = nc.Network.load(download(page, demo, "Save network", tmp_path))
    assert [url for url in requests if url.startswith("http")] == []

    assert "nc.SGD(0.1)" in script and "net.weights[0][0, 0] = -1.5" in script
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match="Left out 1 of 5"):
        exec(script, names := {})
    for ours, theirs in zip(net.weights, names["net"].weights, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-9)


def swipe(page, x, y, across, down):
    touch = page.context.new_cdp_session(page).send
    for step in range(9):
        finger = {"x": x + across * step / 8, "y": y + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        touch("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_play_and_the_picture_share_the_first_screen_and_taps_work(browser, site):
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(site + PAGE)
        demo = live_demo(page, "playground")
        expect(demo.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
        expect(demo.locator("svg image").first).to_be_in_viewport(ratio=1)

        network = demo.locator("[data-pointer=network]")
        box = network.bounding_box()
        network.tap(position={"x": box["width"] * 62 / 360, "y": box["height"] * 154 / 362})
        expect(demo.get_by_role("img")).to_contain_text("Showing input x₁")

        # A swipe of 80 pixels from the output changes its bias by 2. A swipe down scrolls.
        box, value = network.bounding_box(), demo.locator("[name=weight]")
        scale = box["width"] / 360
        output = box["x"] + 338 * scale, box["y"] + 183 * scale
        swipe(page, *output, -80 * scale, 0)
        expect(value).to_have_value(re.compile(r"^-(2|1\.9\d*|2\.0\d*)$"))
        dragged = settled(demo).locator("[name=weight]").input_value()
        swipe(page, *output, -10, 100)
        page.wait_for_function(
            f"e => e.getBoundingClientRect().y > {box['y'] + 50}", arg=network.element_handle()
        )
        assert settled(demo).locator("[name=weight]").input_value() == dragged

        page.evaluate("location.hash = 'data=hand'")
        demo.locator("[data-pointer=data]").tap()
        expect(page).to_have_url(re.compile(r"placed=0,0,0$"))
        for key in ("Shift+ArrowUp", "Space", "Space"):
            demo.get_by_role("application").press(key)
        expect(page).to_have_url(re.compile(r"placed=0,0,0;0,0.2\d,0$"))
