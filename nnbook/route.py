"""The {route} directive: the edition's chapters, part by part, for the front page."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block
from nnbook.pages import as_markdown, chapter_number


class Route(Block):
    """Each line of the body is a part's caption in `_toc.yml`, a bar, and what the part asks."""

    def run(self) -> list[nodes.Node]:
        lines = (line.partition("|") for line in self.content)
        questions = {caption.strip(): question.strip() for caption, _, question in lines}
        route = nodes.container(classes=["nn-route"], is_div=True)
        for part in self.config.external_site_map.root.subtrees:
            if links := [_link(name) for name in part.files() if chapter_number(name)]:
                caption = part.caption or "Chapters"
                text = [f"**{as_markdown(caption)}**", questions.get(caption, ""), "\n".join(links)]
                card = self.parse_text_to_nodes("\n\n".join(text))
                route += nodes.container("", *card, is_div=True)
        return [route]


def _link(name: str) -> str:
    return f"- <b>{chapter_number(name)}</b> []({Path(name).stem}.md)"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("route", Route)
    return {"parallel_read_safe": True}
