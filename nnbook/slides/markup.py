"""Write a deck's slides as the HTML that reveal.js shows."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import count
from string import ascii_uppercase

from docutils.nodes import make_id

from nnbook.callouts import OPTIONS
from nnbook.demos import demo_html
from nnbook.listings import source_of
from nnbook.maths import display_tex
from nnbook.pages import Block, Page
from nnbook.paths import fingerprint
from nnbook.slides import code, steps
from nnbook.slides.deck import Deck, Edition, Slide
from nnbook.slides.prose import Prose, maths

QUESTIONS = {"predict": "Predict", "check": "Vote", "exercise": "Work it out", "try": "Try it"}
ANSWERS = ("answer", "solution")
CHOICES = (*OPTIONS, "option")
LISTINGS = ("code-cell", "source", "fence", "code", "code-block")
SETTINGS = ("show", "settings", "from", "to")
BRIEF = 240  # a question with fewer letters than this gets larger type


def deck_html(deck: Deck, edition: Edition, course: str) -> str:
    """A <section> for each slide."""
    sections, start = [], 0.0
    for number, slide in enumerate(deck.slides):
        writer = SlideWriter(slide, edition, number)
        tag = "h2" if number else "h1"
        heading = f"<{tag}>{writer.prose.line_html(slide.heading.text)}</{tag}>"
        body = writer.body()
        kind = "nn-part" if slide.heading.options["tag"] == "h1" else ""
        if number == 0:
            kind, heading = "nn-title", _credit(deck, course) + heading
        end = start + slide.minutes
        notes = f"<p><b>Minutes {start:g} to {end:g}</b></p>" * bool(slide.minutes)
        notes += writer.prose.html(slide.notes) + writer.answers
        sections.append(
            f'<section data-timing="{60 * slide.minutes:.0f}">'
            f'<div class="nn-slide {kind} {writer.mood}" data-source="{_place(slide)}">'
            f'{heading}{body}</div><aside class="notes">{notes}</aside></section>'
        )
        start = end
    return "\n".join(sections)


def _place(slide: Slide) -> str:
    return escape(f"{slide.page.path.name}:{slide.heading.line}")


def _credit(deck: Deck, course: str) -> str:
    link = f'<a href="../index.html">{escape(course)}</a>'
    if deck.page.number:
        link += f' · <a href="../book/{deck.page.path.stem}.html">Chapter {deck.page.number}</a>'
    return f'<p class="nn-credit">{link}</p>'


@cache  # drawing every demo again would slow each preview
def _fitted_demo(name: str, link: str, copy: str) -> str:
    return demo_html(name, fitted=True, link=link, copy=copy)


def _at(step: int) -> str:
    return f' class="fragment" data-fragment-index="{step}"'


class SlideWriter:
    """Writes one slide. It numbers the steps, and gathers the answers for the speaker's notes.

    A `request` is a block of the deck. It is either what is shown, or the {take} that names it.
    """

    def __init__(self, slide: Slide, edition: Edition, number: int) -> None:
        self.slide, self.edition, self.number = slide, edition, number
        self.prose = Prose(slide.page, edition)
        self.steps: Iterator[int] = count()
        self.answers = ""
        self.mood = ""  # a class for the slide

    def body(self) -> str:
        columns = [""]
        for block in self.slide.blocks:
            if block.kind == "hr":
                columns.append("")
            else:
                columns[-1] += self.block(block)
        inside = "".join(f'<div class="nn-column">{column}</div>' for column in columns)
        return f'<div class="nn-body">{inside}</div>'

    def block(self, request: Block) -> str:
        page, block = self.slide.page, request
        if request.kind == "take":
            page, block = self.slide.find(request, self.edition)
            for option in request.options.keys() - SETTINGS:
                raise self.slide.error(request, f"{{take}} has no option :{option}:.")
        if request.kind == "steps":
            return "".join(map(self._stepwise, request.children))
        try:
            return self._shown(request, page, block)
        except (LookupError, ImportError, AttributeError) as error:  # something is misnamed
            raise self.slide.error(request, str(error)) from error

    def _shown(self, request: Block, page: Page, block: Block) -> str:
        prose = Prose(page, self.edition)
        if block.kind in QUESTIONS:
            return self._question(request, prose, block)
        if block.kind == "math":
            return self._equation(request, block)
        if block.kind == "demo":
            return self._demo(request, block)
        if block.kind == "code-cell" and block.caption:
            return _figure(block, self.edition)
        if block.kind in LISTINGS:
            return self._listing(request, page, block)
        if block.kind in ("figure", "image"):
            image = Block("image", "", block.line, argument=block.argument, options=block.options)
            return f'<div class="nn-picture">{prose.block(image)}</div>'
        if block.kind == "objectives":
            return prose.html(block.children)
        return prose.html([block])

    def _stepwise(self, block: Block) -> str:
        """A list appears an item at a time, a table a row at a time, and anything else whole."""
        if block.kind in ("bullet_list", "ordered_list", "table"):
            head, start, body = self.block(block).rpartition("<tbody>")
            return head + start + re.sub("<li|<tr", lambda tag: tag[0] + self._next(), body)
        step = self._next()
        return f"<div{step}>{self.block(block)}</div>"

    def _next(self) -> str:
        return _at(next(self.steps))

    def _glosses(self, request: Block, kind: str) -> tuple[dict[int, str], str]:
        """From a list such as "- $b$ is a bias": each step's piece, and the list as HTML."""
        pieces, items = {}, ""
        for paragraph in Page(self.slide.page.path, request.children).walk("paragraph"):
            step = next(self.steps)
            first = self.slide.page.inline(paragraph.text).children[0]
            if first.type == kind:
                pieces[step] = first.content
            items += f"<li{_at(step)}>{self.prose.line_html(paragraph.text)}</li>"
        return pieces, items and f'<ul class="nn-glosses">{items}</ul>'

    def _equation(self, request: Block, block: Block) -> str:
        show = self._show(request, "rows", "whole", "line")
        tex = steps.unpunctuated(display_tex(block.text))
        if show == "line":
            tex = steps.on_one_line(tex)
        pieces, glosses = self._glosses(request, "math_inline")
        if glosses:
            tex = steps.by_pieces(tex, pieces)
        elif show == "rows":
            tex = steps.by_rows(tex, lambda: next(self.steps))
        return f'<div class="nn-equation">{maths(tex)}</div>{glosses}'

    def _listing(self, request: Block, page: Page, block: Block) -> str:
        is_cell = block.kind == "code-cell"
        if is_cell and page is self.slide.page:
            raise self.slide.error(request, "A deck runs no code. Take a chapter's cell instead.")
        usual = ("output", "both") if "hide-input" in block.tags else ("both", "output")
        show = self._show(request, *usual, "code")
        output = code.printed(page, block, self.edition) if is_cell and show != "code" else ""
        if show == "output":
            return output
        text = source_of(block.argument) if block.kind == "source" else block.text
        text = code.excerpt(text, request.options.get("from", ""), request.options.get("to", ""))
        marks, glosses = self._glosses(request, "code_inline")
        language = "python" if block.kind in ("code-cell", "source") else block.argument
        listing = code.listing(text, language, marks)
        return listing + glosses + (output and f"<div{self._next()}>{output}</div>")

    def _demo(self, request: Block, block: Block) -> str:
        settings = request.options.get("settings", "")
        try:
            demo = _fitted_demo(block.argument, settings, f"{self.number}-{request.line}")
        except ValueError as error:
            raise self.slide.error(request, str(error)) from error
        self.mood = "nn-live"
        return f'<div class="nn-live-demo">{demo}</div>'

    def _question(self, request: Block, prose: Prose, block: Block) -> str:
        """The answer goes to the speaker, and on the slide only if the deck asks for that."""
        self.mood = "nn-asking"
        show = self._show(request, "question", "answer")
        parts = [part for part in block.children if part.kind not in (*ANSWERS, *CHOICES)]
        markup = f'<p class="nn-ask">{QUESTIONS[block.kind]}</p>{prose.html(parts)}'

        choices = [part for part in block.children if part.kind in CHOICES]
        items = ""
        for letter, choice in zip(ascii_uppercase, choices, strict=False):
            mark = ""
            if choice.kind == "right":
                mark = f' class="fragment custom" data-fragment-index="{next(self.steps)}"'
            items += f"<li{mark}>{prose.line_html(choice.argument)}</li>"
            if choice.kind in OPTIONS:
                self.answers += f"<p><b>{letter}: {OPTIONS[choice.kind]}</b></p>"
                self.answers += prose.html(choice.children)
        markup += items and f'<ol class="nn-choices">{items}</ol>'

        for answer in (part for part in block.children if part.kind in ANSWERS):
            text = prose.html(answer.children)
            self.answers += f"<p><b>The {answer.kind}</b></p>{text}"
            if show == "answer":
                markup += f'<div{self._next()}><div class="nn-revealed">{text}</div></div>'
        is_brief = len(re.sub("<.*?>", "", markup)) < BRIEF and not choices
        return f'<div class="nn-asked{" nn-brief" * is_brief}">{markup}</div>'

    def _show(self, request: Block, *allowed: str) -> str:
        """The option `:show:`, which is the first of those allowed unless the deck sets it."""
        show = str(request.options.get("show", allowed[0]))
        if show not in allowed:
            raise self.slide.error(request, f"Here :show: must be {' or '.join(allowed)}.")
        return show


def _figure(cell: Block, edition: Edition) -> str:
    """The files that `nnbook.figures` publishes."""
    alt = escape(cell.options["mystnb"].get("image", {}).get("alt", ""))
    images = ""
    for theme, folder in (("light", "figures"), ("dark", "figures/dark")):
        address = f"{folder}/{make_id(cell.label)}.svg"
        file = edition.site / address  # which is missing if the chapter was not run
        version = fingerprint([file] if file.exists() else [])
        images += f'<img class="nn-{theme}" src="../{address}?v={version}" alt="{alt}">'
    return f'<div class="nn-picture">{images}</div>'
