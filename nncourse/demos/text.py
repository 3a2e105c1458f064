"""Small helps for a demo's sentences and labels."""

from nncourse.drawing import number


def shortened(text: object, most: int = 36) -> str:
    """Someone else's text on one line, cut to a length that fits."""
    line = " ".join("".join(c if c.isprintable() else " " for c in str(text)).split())
    return line if len(line) <= most else line[: most - 1] + "…"


def counted(n: int, noun: str) -> str:
    """A number of things.

    >>> counted(1, "region"), counted(1200, "region")
    ('1 region', '1,200 regions')
    """
    return f"{number(n)} {noun}{'s' * (n != 1)}"


def percent(fraction: float) -> str:
    """A share to one decimal place, which is "100%" only if nothing is missing.

    >>> percent(0.5), percent(0.9999)
    ('50%', '99.9%')
    """
    return f"{100 if fraction == 1 else min(round(100 * fraction, 1), 99.9):g}%"
