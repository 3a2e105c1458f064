"""In the site's build, each figure's SVG carries a second one for phones, in a comment."""

from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

VARIABLE = "NNCOURSE_PHONE_FIGURES"  # the build sets it, so a notebook does not draw twice
MARK = "<!-- narrow "


def add_narrow_copies() -> None:
    """Have IPython show each matplotlib figure with its narrow copy."""
    from IPython.core.getipython import get_ipython
    from matplotlib.figure import Figure

    from nncourse.plots.narrow import narrow_copy

    shell: Any = get_ipython()
    formatter = shell.display_formatter.formatters["image/svg+xml"]
    as_svg = formatter.for_type(Figure)

    def with_copy(figure: Figure) -> str:
        svg: str = as_svg(figure)
        with suppress(Exception):  # a figure that cannot be rearranged is shown as it was drawn
            if svg and (copy := narrow_copy(figure)):
                svg += f"{MARK}{b64encode(as_svg(copy).encode()).decode()} -->"
        return svg

    formatter.for_type(Figure, with_copy)


def split(svg: str) -> tuple[str, str]:
    """The figure as it was drawn, and its narrow copy or ""."""
    wide, _, comment = svg.partition(MARK)
    return wide, b64decode(comment.partition(" ")[0]).decode()
