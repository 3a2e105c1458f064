"""Lay panels out as one SVG, which its stylesheet restacks into a column on a narrow screen."""

from functools import cache
from html import escape
from importlib.resources import files

from nncourse.drawing.colors import DARK
from nncourse.drawing.panel import WIDTH, Panel

GAP = 10


class Figure:
    """Panels in rows up to 720 pixels wide. A notebook displays it as a picture.

    Parameters
    ----------
    *panels
        The panels, in reading order.
    description
        What the figure shows, for someone who cannot see it.

    Examples
    --------
    >>> Figure(Panel(), Panel(), description="Two empty panels").svg()
    '<svg ... viewBox="0 0 720 300" ...</svg>'
    """

    def __init__(self, *panels: Panel, description: str) -> None:
        self.panels, self.description = panels, description

    def svg(self) -> str:
        """The figure as SVG text."""
        rows: list[list[Panel]] = []
        for panel in self.panels:
            if not rows or sum(p.width for p in rows[-1]) + panel.width > 2 * WIDTH:
                rows.append([])
            rows[-1].append(panel)
        width = max(sum(panel.width for panel in row) for row in rows)
        widest = max(panel.width for panel in self.panels)

        groups, top, stacked_top = [], 0.0, 0.0
        for row in rows:
            left = (width - sum(panel.width for panel in row)) / 2
            for panel in row:
                scale = width / panel.width  # stacked, each panel fills the width
                groups.append(
                    f'<g aria-hidden="true" transform="translate({left:g} {top:g})" '
                    f'style="--stacked:translate(0,{stacked_top:g}px) scale({scale:g})">'
                    f"{panel.content()}</g>"
                )
                left += panel.width
                stacked_top += (panel.full_height() + GAP) * scale
            top += max(panel.full_height() for panel in row) + GAP
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {top - GAP:g}" '
            f'preserveAspectRatio="xMinYMin" role="img" aria-label="{escape(self.description)}" '
            'font-family="system-ui,sans-serif" stroke-linecap="round" stroke-linejoin="round" '
            'paint-order="stroke" '
            f'style="--width:{width:g}px;--shape:{width:g}/{top - GAP:g};'
            f'--stacked-width:{widest:g}px;--stacked-shape:{width:g}/{stacked_top:g}">'
            f"{''.join(groups)}</svg>"
        )

    def _repr_html_(self) -> str:
        return f'<style>{stylesheet()}</style><div class="nn-figure">{self.svg()}</div>'

    def __repr__(self) -> str:
        return f"Figure({self.description!r})"


@cache
def stylesheet() -> str:
    """The CSS for figures inside an element of class "nn-figure", on the site and in Jupyter."""
    light = "".join(f"--nn-{name}:{color};" for color, (name, _) in DARK.items())
    dark = "".join(f"--nn-{name}:{twin};" for name, twin in DARK.values())
    dark_pages = 'html[data-theme="dark"],body[data-jp-theme-light="false"],body.vscode-dark'
    layout = (files(__package__) / "figure.css").read_text("utf-8")
    return f":root{{{light}}}@media screen{{{dark_pages}{{{dark}}}}}\n{layout}"
