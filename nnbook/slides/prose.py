"""Turn a page's text into HTML, by way of the plain Markdown that the notebooks get."""

from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from nnbook.notebooks.markdown import Writer
from nnbook.pages import Block, Page
from nnbook.slides.deck import Edition


def maths(tex: str, is_display: bool = True) -> str:
    """TeX between the marks that MathJax looks for."""
    return rf"\[{escape(tex)}\]" if is_display else rf"\({escape(tex)}\)"


_MARKDOWN = MarkdownIt(options_update={"typographer": True}).enable(["table", "smartquotes"])
_MARKDOWN.use(dollarmath_plugin, renderer=lambda tex, options: maths(tex, options["display_mode"]))


class Prose(Writer):
    """Writes the text of one page. Its links lead to the book."""

    def __init__(self, page: Page, edition: Edition) -> None:
        stems = (other.path.stem for other in edition.pages)
        super().__init__(page, edition.pages, {stem: f"../book/{stem}.html" for stem in stems})

    def html(self, blocks: list[Block]) -> str:
        return str(_MARKDOWN.render(self.blocks(blocks)))

    def line_html(self, text: str) -> str:
        return str(_MARKDOWN.renderInline(self.inline(text)))

    def error(self, message: str) -> ValueError:
        message = message.replace("Notebooks", "Slides")
        return ValueError(f"{self.page.path.name}:{self.line}: {message} See docs/slides.md.")
