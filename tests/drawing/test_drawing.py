import io
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.font_manager import findfont
from PIL import Image, ImageFont

from nncourse.drawing import BLUE, ORANGE, Figure, NetworkDiagram, Panel, Plot
from nncourse.drawing.colors import DARK, GREY, INK, PAPER, both_themes
from nncourse.drawing.numbers import linear_ticks, log_ticks
from nncourse.drawing.raster import png_address

SVG = "{http://www.w3.org/2000/svg}"


def parsed(*panels, description="test"):
    return ElementTree.fromstring(Figure(*panels, description=description).svg())


def test_the_limits_fall_on_the_corners_of_the_plotting_area():
    plot = Plot((-2, 6), (1, 100), "x", "y", log_y=True)
    left, top, width, height = plot.box
    assert plot.pixel(-2, 1) == pytest.approx((left, top + height))
    assert plot.pixel(6, 100) == pytest.approx((left + width, top))
    assert plot.pixel(0, 10) == pytest.approx((left + width / 4, top + height / 2))


def test_equal_axes_keep_angles_true():
    plot = Plot((0, 4), (0, 1), "x", "y", equal=True)
    across, down = plot.pixels(1, 1) - plot.pixels(0, 0)
    assert across == pytest.approx(-down)


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e6))
def test_ticks_are_few_distinct_and_inside_the_axis(low, span):
    ticks = linear_ticks(low, low + span)
    assert 2 <= len(set(ticks.values())) == len(ticks) <= 7
    assert all(low - 1e-6 * span <= tick <= low + span * (1 + 1e-6) for tick in ticks)


def test_tick_labels():
    assert list(linear_ticks(-1, 1).values()) == ["−1.0", "−0.5", "0.0", "0.5", "1.0"]
    assert list(log_ticks(1e-6, 1e-3).values()) == ["10⁻⁶", "10⁻⁵", "10⁻⁴", "10⁻³"]


def value_of(label):
    plain = label.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    is_power = label[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹"
    if is_power and "×" not in plain:
        plain = f"1×{plain}"
    return float(plain.replace("×10", "e"))


@pytest.mark.parametrize("centre", [0, 1, -0.003, 999_999, 7e7, -7e7, 1.7e12, -3e-20, -1e200])
@pytest.mark.parametrize("share", [1e-11, 1e-6, 0.01, 0.9, 30])
def test_tick_labels_are_true_whole_and_apart_at_any_magnitude(centre, share):
    reach = share * (abs(centre) or 1)
    limits = (centre - reach, centre + reach)
    for value, label in linear_ticks(*limits).items():
        assert value_of(label) == pytest.approx(value, rel=0, abs=reach / 1000)

    font = ImageFont.truetype(findfont("DejaVu Sans"), 1000)
    spans = {"end": [], "middle": []}
    for text in parsed(Plot(limits, limits, "", "")).iter(f"{SVG}text"):
        if text.text:
            x, anchor = float(text.get("x")), text.get("text-anchor")
            width = font.getlength(text.text) * float(text.get("font-size")) / 1000
            left = x - width if anchor == "end" else x - width / 2
            spans[anchor].append((left, left + width))
    assert len(spans["end"]) >= 2 and min(spans["end"])[0] >= 13  # clear of the axis's name
    edges = [0, *np.ravel(spans["middle"]), 360]
    assert len(edges) > 2 and edges == sorted(edges)


def test_text_stays_text():
    hostile = '</text><script>"&'
    plot = Plot((0, 1), (0, 1), hostile, hostile, hostile, xticks={0: hostile})
    plot.classes([[0, 0]], [0], [hostile])
    root = parsed(plot, description=hostile)
    assert root.get("aria-label") == hostile
    assert [text.text for text in root.iter(f"{SVG}text")].count(hostile) == 5


def test_a_nan_breaks_a_line():
    plot = Plot((0, 4), (0, 1), "x", "y")
    plot.line(range(5), [0, 1, np.nan, 1, 0])
    assert plot.parts[0].count("M") == 2
    assert "nan" not in plot.content()


def test_an_image_decodes_to_its_colours_and_opacities():
    address = png_address([[0, 1, np.nan], [0.5, 2, 1]], [[0, 0, 0], [1, 1, 0]], [BLUE, ORANGE])
    pixels = np.array(Image.open(io.BytesIO(b64decode(address.split(",")[1]))).convert("RGBA"))
    np.testing.assert_allclose(pixels[..., 3], [[0, 255, 0], [128, 255, 255]], atol=2)
    assert bytes(pixels[1, 1, :3]) == both_themes(ORANGE)


def test_the_grid_runs_in_the_order_that_images_are_drawn():
    grid = Plot((0, 4), (0, 2), "x", "y").grid(2)
    assert grid.tolist() == [[1, 1.5], [3, 1.5], [1, 0.5], [3, 0.5]]


def test_panels_wrap_two_to_a_row():
    root = parsed(*(Panel(height=100) for _ in range(3)))
    places = [group.get("transform") for group in root]
    assert places == ["translate(0 0)", "translate(360 0)", "translate(180 110)"]


def test_a_diagram_has_a_dotted_arrow_for_each_unit():
    diagram = NetworkDiagram([2, 3, 1])
    diagram.sketch()
    assert sum("stroke-dasharray" in part for part in diagram.parts) == 4


def test_impossible_limits_are_refused():
    with pytest.raises(ValueError, match="log scale"):
        Plot((0, 1), (0, 1), "x", "y", log_x=True)


def luminance(color):
    rgb = np.array(list(bytes.fromhex(color[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


@pytest.mark.parametrize("color", [INK, GREY])
def test_text_colours_meet_the_wcag_contrast_ratio_in_both_themes(color):
    assert luminance(PAPER) / luminance(color) >= 4.5
    assert luminance(DARK[color][1]) / luminance(DARK[PAPER][1]) >= 4.5
