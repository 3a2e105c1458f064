"""Put each drill at the end of its chapter, with a first question. `web/practice` takes over."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block, html
from nnbook.pages import chapter_number
from nncourse import drills
from nncourse.drills import page

HOW_TO_DRILL = "Work these on paper. Each gives new numbers as often as you like."
SECTION = "\n\n## Drills\n\n:::{drills}\n:::\n"
OPENING = f"""<p class="d-print-none">{HOW_TO_DRILL}</p>
<noscript><p>Turn JavaScript on for new numbers, and to check your answers.</p></noscript>"""

# A phone's number pad has no minus sign or slash, so the box takes text.
FORM = """<form hidden><div class="nn-advice" id="advice-{name}">{advice}</div>
<p class="nn-actions"><label>Answer <input name="typed" aria-describedby="advice-{name}"
autocomplete="off" autocapitalize="off" spellcheck="false"></label>{buttons}</p></form>
<div class="nn-result" role="status"></div>"""
PRACTICE = """<div data-drill="{name}" data-state="static">
<div class="nn-question" aria-live="polite">{text}</div>{form}
<details class="nn-fold nn-working"><summary>Show the working</summary><div>{working}</div>
</details></div>"""
PRACTICE_BUTTONS = """<button name="check">Check</button>
<button type="button" name="fresh">New numbers</button><span class="nn-badge"></span>"""

HOW_TO_NAME = (
    "First give your name, exactly as it stands on the site where you hand in. Your numbers depend "
    "on it, so if you change it, work the drills again. Marking checks that the numbers are yours."
)
STUDENT = f"""<form class="nn-box" data-student="{{title}}"><p id="how-to-name">{HOW_TO_NAME}</p>
<p class="nn-actions"><label>Your full name <input name="student" autocomplete="name"
aria-describedby="how-to-name"></label><button>Get my numbers</button></p></form>"""
HOMEWORK = """<div data-homework-drill="{name}" data-title="{title}" data-state="static">
<div class="nn-question" aria-live="polite"><p>Give your name above, to get your own numbers.</p>
</div>{form}</div>"""


def drill_box(name: str, title: str, markup: str) -> nodes.Element:
    box = nodes.container(classes=["nn-box", "nn-drill"], ids=[f"drill-{name}"], is_div=True)
    box += [nodes.paragraph(text=f"Drill: {title}", classes=["nn-box-title"]), html(markup)]
    return box


def homework_box(drill: drills.Drill, worth: str) -> nodes.Element:
    """A drill on an assignment's page. It is empty until the student gives their name."""
    form = FORM.format(name=drill.name, advice="", buttons="<button>See how it reads</button>")
    markup = HOMEWORK.format(name=drill.name, title=escape(drill.title), form=form)
    return drill_box(drill.name, f"{drill.title} ({worth})", markup)


class ChapterDrills(Block):
    def run(self) -> list[nodes.Node]:
        boxes: list[nodes.Node] = [html(OPENING)]
        for drill in drills_of(self.env.docname):
            first = page.question(drill.name, seed=0)
            form = FORM.format(name=drill.name, advice=first["advice"], buttons=PRACTICE_BUTTONS)
            markup = PRACTICE.format(name=drill.name, form=form, **first)
            boxes.append(drill_box(drill.name, drill.title, markup))
        return boxes


def drills_of(docname: str) -> list[drills.Drill]:
    number = chapter_number(docname)
    return drills.in_chapter(number) if number else []


def append_section(app: Sphinx, docname: str, source: list[str]) -> None:
    if drills_of(docname):
        source[0] += SECTION


def ask_for_mathjax(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx cannot see a drill's maths, which is in HTML or has yet to be drawn."""
    if any("nn-drill" in box["classes"] for box in doctree.findall(nodes.container)):
        app.env.domaindata["math"]["has_equations"][app.env.docname] = True


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("drills", ChapterDrills)
    app.connect("source-read", append_section, priority=400)  # before the coding exercises
    app.connect("doctree-read", ask_for_mathjax)
    return {"parallel_read_safe": True}
