"""The {demo} directive: a demo's native controls and its first frame, built into the page."""

from collections.abc import Iterable
from html import escape
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block, html
from nnbook.inputs import input_html
from nncourse import demos
from nncourse.demos import links
from nncourse.demos.controls import AnyControl
from nncourse.demos.demo import Demo, Update

STATUS = """<p class="nn-status"><span role="status"></span>
<button type="button" class="nn-retry" hidden>Retry</button>
<noscript>This is the demo's first frame. Turn JavaScript on to move it.</noscript></p>"""

# web/share.js shows the buttons.
TOOLS = """<p class="nn-tools">
<button type="button" data-tool="full-screen" hidden>Full screen</button>
<button type="button" data-tool="embed" hidden>Link or embed</button>{link}</p>"""


def demo_html(
    name: str,
    root: str = "../",
    *,
    fitted: bool = False,
    link: str = "",
    copy: str = "",
    follows_address: bool = False,
    footer: str = "",
) -> str:
    """The whole demo. Its controls stay disabled until the page's script takes them over.

    Parameters
    ----------
    root
        The way from the page to the top of the site.
    fitted
        Whether it is scaled to fill its parent, which must then have a size of its own.
    link
        The settings to start from, such as "w1=2&b=-1".
    copy
        A word that tells it from other copies of the same demo on its page.
    follows_address
        Whether it keeps its settings in the page's address. In a chapter, one with a `Link` does.
    footer
        HTML to go under it, beside the buttons that enlarge and share it.
    """
    demo = demos.create(name)
    events, complaint = links.following(demo, link)
    first = demo.handle(events)
    if complaint:
        raise ValueError(f'The demo "{name}" cannot start from "{link}". {complaint}')
    follows_address |= bool(links.link_control(demo)) and not fitted
    settings = {
        "demo": name,
        "state": "static",
        "copy": copy,
        "page": f"{root}demos/{name}.html",
        "settings": links.link_to(demo),
    }
    attributes = " ".join(f'data-{key}="{escape(value)}"' for key, value in settings.items())
    help_text = f'<p class="nn-help">{escape(demo.pointer_help)}</p>' if demo.pointer_help else ""
    return f"""<div class="nn-frame{" nn-fitted" * fitted}">
<div class="nn-demo{" nn-wide" * demo.is_wide}" {attributes}{" data-in-address" * follows_address}>
<fieldset disabled><legend>{escape(demo.title)}</legend>
<div class="nn-controls">{_controls(demo, first, name + copy)}</div></fieldset>
<div class="nn-stage"><p class="nn-notice" aria-live="polite">{escape(first["notice"])}</p>
<div class="nn-figure">{first["svg"]}</div>
<p class="nn-readout" aria-live="polite">{escape(first["text"])}</p></div>
<div class="nn-foot">{help_text}{STATUS}{TOOLS.format(link=footer)}</div></div></div>"""


def _controls(demo: Demo, first: Update, prefix: str) -> str:
    def row(kind: str, controls: Iterable[AnyControl]) -> str:
        inputs = (input_html(c, demo, f"{prefix}-{c.name}", first) for c in controls)
        return f'<div class="{kind}">{"".join(inputs)}</div>'

    unfolded = demo.unfolded()
    settings, buttons = row("nn-settings", unfolded[0]), row("nn-buttons", unfolded[1])
    folds = "".join(
        f"<details{' hidden' * (set(names) <= set(first['hidden']))}>"
        f"<summary>{escape(heading)}</summary>"
        f"{row('nn-settings', (demo.controls[name] for name in names))}</details>"
        for heading, names in demo.folds.items()
    )
    if folds:  # an open fold would push the buttons out of sight
        return f'{buttons}{settings}<div class="nn-folds">{folds}</div>'
    return settings + buttons


class DemoDirective(Block):
    """The argument is the demo's name and the body is its caption."""

    # `settings` are those that it opens with, written as in a link.
    option_spec: ClassVar[dict[str, Any]] = {"settings": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        (name,) = self.arguments
        caption = nodes.caption("", "", *self.inline(" ".join(self.content)))
        root = "../" * self.env.docname.count("/")
        own_page = f'<a href="{root}demos/{name}.html" data-tool="alone">Open alone</a>'
        markup = demo_html(name, root, link=self.options.get("settings", ""), footer=own_page)
        return [nodes.figure("", html(markup), caption, ids=[f"demo-{name}"])]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("demo", DemoDirective)
    return {"parallel_read_safe": True}
