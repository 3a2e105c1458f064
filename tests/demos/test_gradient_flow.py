"""The gradient flow demo, against derivatives worked by hand."""

import pytest

from nncourse import demos
from nncourse.demos.gallery.gradient_flow import shares_sent


@pytest.mark.parametrize(
    ("expression", "w", "expected"),
    [
        ("Values used twice", 2, "45 for w, and 36 for x"),  # the loss is (w² + w) x²
        ("A residual block", 2, "3 for w, and 3 for x"),
        ("A residual block", -2, "0 for w, and 1 for x"),
        ("An array", 2, "4 for w, and (2, 2, 0) for x"),
        ("An array", -2, "−2 for w, and (0, 0, −2) for x"),
    ],
)
def test_the_final_gradients(expression, w, expected):
    demo = demos.create("gradient-flow")
    demo.expression, demo.w, demo.applied = expression, w, 3
    assert expected in demo.draw().text


def test_a_value_used_twice_gets_its_shares_one_at_a_time():
    _, _, u, _, loss = demos.create("gradient-flow").graph()
    received = [[share for _, to, share in shares_sent(loss, n) if to is u] for n in range(4)]
    assert received == [[], [9], [9, 6], [9, 6]]
