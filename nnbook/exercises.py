"""End every numbered chapter with its coding exercises. `web/exercises` brings them to life."""

import json
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block, html
from nnbook.pages import chapter_number
from nncourse import exercises

SECTION = "\n\n## Coding exercises\n\n:::{coding-exercises}\n:::\n"

PROGRESS = """<div class="nn-progress" data-progress="{catalogue}" hidden>
<p><progress aria-hidden="true"></progress><span class="nn-count"></span></p>
<p class="nn-actions"><button type="button" name="export">Export answers</button>
<button type="button" name="import">Import answers</button>
<input type="file" accept=".json,application/json" aria-label="File of answers" hidden></p>
<p class="nn-keeping"></p>{backup}<p class="nn-news" role="status"></p></div>
<noscript><p>Turn JavaScript on to check your answers here, or use the notebook.</p>
</noscript>"""

CONTROLS = """<div class="nn-controls" hidden>
<p class="nn-keys" id="keys-{name}">Ctrl+Enter or ⌘+Enter checks. Once you type, Tab indents:
press Esc, then Tab, to leave.</p>
<p class="nn-actions"><button type="button" name="check">Check</button>{help}
<button type="button" name="reset">Reset</button>
<button type="button" name="stop" hidden>Stop</button>
<button type="button" name="undo" hidden>Undo reset</button><span class="nn-badge"></span></p>
<p class="nn-warning" role="alert"></p></div>
<div class="nn-replies"><div class="nn-result" role="status"></div><div aria-live="polite">"""

AFTER_HELP = """</div></div>{backup}
<details class="nn-versions" hidden><summary></summary><div></div></details></div>"""

BACKUP = """<p class="nn-backup nn-actions" hidden><span></span>
<button type="button">Save a backup</button></p>"""

HINT_BUTTON = '\n<button type="button" name="hint">Hint</button>'
SOLUTION_BUTTON = '\n<button type="button" name="solution" aria-expanded="false">Solution</button>'


class CodingExercises(Block):
    """All of one chapter's exercises, after a panel that shows the learner's progress."""

    def run(self) -> list[nodes.Node]:
        solutions = self.config.nncourse_solutions
        boxes = [self.exercise(e, e.title, solutions) for e in _exercises_of(self.env.docname)]
        return [self.progress(self.catalogue()), *boxes]

    def progress(self, catalogue: dict[str, tuple[str, str]]) -> nodes.Node:
        listing = escape(json.dumps(catalogue, separators=(",", ":")))
        return html(PROGRESS.format(catalogue=listing, backup=BACKUP))

    def catalogue(self) -> dict[str, tuple[str, str]]:
        """Every exercise's title and page, by name, for messages to link to."""
        return {
            exercise.name: (exercise.title, f"{docname}.html")
            for docname in sorted(self.env.found_docs)
            for exercise in _exercises_of(docname)
        }

    def exercise(
        self, exercise: exercises.Exercise, title: str, solutions: bool, remark: str = ""
    ) -> nodes.Element:
        """One exercise's box. The `remark` follows its task."""
        name, hints = escape(exercise.name), exercise.shown_hints
        help_on_offer: list[nodes.Node] = []
        for number, hint in enumerate(hints, 1):
            summary = f"Hint {number} of {len(hints)}"
            help_on_offer += self.fold("hint", summary, self.parse_text_to_nodes(hint))
        if solutions:
            help_on_offer += self.fold("solution", "One solution", [_code(exercise.solution)])

        uses = escape(" ".join(exercise.uses))
        private = " data-private" * exercise.is_private
        buttons = HINT_BUTTON * bool(hints) + SOLUTION_BUTTON * solutions
        body = [
            html(f'<div data-exercise="{name}" data-uses="{uses}" data-state="static"{private}>'),
            *self.parse_text_to_nodes(f"{exercise.prompt}\n\n{remark}"),
            _code(exercise.starter, "nn-starter"),
            html(CONTROLS.format(name=name, help=buttons)),
            *help_on_offer,
            html(AFTER_HELP.format(backup=BACKUP)),
        ]
        box = self.box("exercise", title, body)
        box["ids"].append(f"exercise-{exercise.name}")  # unlike its number, this never changes
        return box


def _code(source: str, *classes: str) -> nodes.literal_block:
    return nodes.literal_block(source, source, language="python", classes=list(classes))


def _exercises_of(docname: str) -> list[exercises.Exercise]:
    number = chapter_number(docname)
    return exercises.in_chapter(number) if number else []


def append_section(app: Sphinx, docname: str, source: list[str]) -> None:
    if _exercises_of(docname):
        source[0] += SECTION


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("coding-exercises", CodingExercises)
    app.connect("source-read", append_section)
    return {"parallel_read_safe": True}
