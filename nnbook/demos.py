"""The {demo} directive: a demo's native controls and its first frame, built into the page."""

from collections.abc import Iterable
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block, html
from nnbook.inputs import input_html
from nncourse import demos
from nncourse.demos.controls import AnyControl

STATUS = """<p class="nn-status"><span role="status"></span>
<button type="button" class="nn-retry" hidden>Retry</button>
<noscript>This is the demo's first frame. Turn JavaScript on to move it.</noscript></p>"""


def demo_html(name: str) -> str:
    """The whole demo. Its controls stay disabled until the page's script takes them over."""
    demo = demos.create(name)
    first = demo.handle()

    def row(kind: str, controls: Iterable[AnyControl]) -> str:
        inputs = (input_html(c, demo, f"{name}-{c.name}", first) for c in controls)
        return f'<div class="{kind}">{"".join(inputs)}</div>'

    unfolded = demo.unfolded()
    settings, buttons = row("nn-settings", unfolded[0]), row("nn-buttons", unfolded[1])
    folds = "".join(
        f"<details{' hidden' * (set(names) <= set(first['hidden']))}>"
        f"<summary>{escape(heading)}</summary>"
        f"{row('nn-settings', (demo.controls[name] for name in names))}</details>"
        for heading, names in demo.folds.items()
    )
    settings += folds and f'<div class="nn-folds">{folds}</div>'
    help_text = f'<p class="nn-help">{escape(demo.pointer_help)}</p>' if demo.pointer_help else ""
    figure = f"""<p class="nn-notice" aria-live="polite">{escape(first["notice"])}</p>
<div class="nn-figure">{first["svg"]}</div>
<p class="nn-readout" aria-live="polite">{escape(first["text"])}</p>"""
    opening = f"""data-demo="{name}" data-state="static">
<fieldset disabled><legend>{escape(demo.title)}</legend>"""
    if demo.is_wide:
        return f"""<div class="nn-demo nn-wide" {opening}
<div class="nn-columns"><div class="nn-side">{settings}</div><div class="nn-stage">
<div class="nn-bar">{buttons}{STATUS}</div>{figure}{help_text}</div></div></fieldset></div>"""
    return f"""<div class="nn-demo" {opening}
{settings}{buttons}</fieldset>{help_text}{figure}{STATUS}</div>"""


class DemoDirective(Block):
    """The argument is the demo's name and the body is its caption."""

    def run(self) -> list[nodes.Node]:
        (name,) = self.arguments
        caption = nodes.caption("", "", *self.inline(" ".join(self.content)))
        return [nodes.figure("", html(demo_html(name)), caption, ids=[f"demo-{name}"])]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("demo", DemoDirective)
    return {"parallel_read_safe": True}
