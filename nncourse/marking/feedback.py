"""One page for each student, with the checker's verdicts and the failing cases in full."""

import re
from html import escape

from nncourse.exercises.result import Failure
from nncourse.marking.marks import Marks, Verdict, task
from nncourse.marking.sheet import printable
from nncourse.marking.students import Student

STYLE = """
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { line-height: 1.2; }
h2 { font-size: 1.15rem; margin: 0; }
h3 { font-size: 1rem; margin: 0.75rem 0 0.25rem; }
section { border-left: 4px solid #b8860b; margin: 2rem 0; padding-left: 1rem; }
section.right { border-color: #2e8b57; }
section.wrong { border-color: #d2493a; }
pre { background: #8882; padding: 0.5rem; margin: 0.5rem 0; font-size: 0.85rem; overflow-x: auto; }
pre.words { white-space: pre-wrap; }
"""
OUTCOMES = {True: "right", False: "wrong", None: "unjudged"}


def pages(students: list[Student], title: str) -> dict[str, str]:
    """Every student's page, under a file name that is safe and distinct on any system."""
    found: dict[str, str] = {}
    taken = set()
    for student in students:
        first = student.uploads[0]
        # With the platform's prefix, its upload of feedback files can tell whose a page is.
        stem = first.owner.prefix if first.owner else first.name.removesuffix(".ipynb")
        stem = re.sub(r"[^\w -]", "_", stem).encode()[-200:].decode(errors="ignore")
        name, copies = f"{stem}_feedback.html", 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem}_feedback-{copies}.html"
        taken.add(name.casefold())
        found[name] = page(student, title)
    return found


def page(student: Student, title: str) -> str:
    """A page that needs no other file. The flags are for the instructor, so they are not on it."""
    marks = student.marks
    files = ", ".join(upload.name for upload in student.uploads)
    parts = [
        f"<h1>{_text(title)}</h1>",
        f"<p>{_text(student.name)}: <strong>{marks}</strong></p>",
        f"<p>Marked from {_text(files)}</p>",
        *(_exercise(name, marks) for name in marks.points),
    ]
    if notes := marks.notes if marks.points else marks.flags:
        items = "".join(f"<li>{_text(note)}</li>" for note in notes)
        parts.append(f"<h2>Notes</h2><ul>{items}</ul>")
    body = "\n".join(parts)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_text(title)}: {_text(student.name)}</title>
<style>{STYLE}</style>
<main>
{body}
</main>
</html>
"""


def explanation(verdict: Verdict) -> str:
    """The checker's message, without the shortened values that `evidence` gives in full."""
    if verdict.passed is None:
        return f"This could not be judged, so it is left for your instructor. {verdict.message}"
    paragraphs = verdict.message.removeprefix("Not yet. ").split("\n\n")
    blocks = ("Input:", "Your function returned:", "Expected:")
    return "\n\n".join(p for p in paragraphs if not (verdict.failure and p.startswith(blocks)))


def evidence(failure: Failure | None) -> dict[str, str]:
    """The input, what was expected and what came back, as far as there are such things."""
    if failure is None:
        return {}
    inputs = "\n".join(
        f"{name} = " + value.replace("\n", "\n" + " " * len(f"{name} = "))
        for name, value in failure.inputs.items()
    )
    blocks = {"Input": inputs, "Expected": failure.expected, "Your function returned": failure.got}
    return {heading: text for heading, text in blocks.items() if text}


def _exercise(name: str, marks: Marks) -> str:
    verdict, score, worth = marks.verdicts[name], marks.score(name), marks.points[name]
    result = f"{score:g} of {worth:g}" if score is not None else f"not yet marked, out of {worth:g}"
    parts = [
        f"<h2>{_text(task(name).title)}: {result}</h2>",
        f'<pre class="words">{_text(explanation(verdict))}</pre>',
    ]
    if not verdict.passed:
        for heading, text in (evidence(verdict.failure) | {"Your code": verdict.code}).items():
            if text:
                parts.append(f'<h3>{heading}</h3><pre tabindex="0">{_text(text)}</pre>')
    return f'<section class="{OUTCOMES[verdict.passed]}">{"".join(parts)}</section>'


def _text(text: str) -> str:
    return escape("\n".join(map(printable, text.expandtabs().splitlines())))
