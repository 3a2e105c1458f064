"""Cut a deck's file into slides, and find what each takes from the book. See docs/slides.md."""

import re
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

from nnbook.contents import cut_paths, page_paths
from nnbook.pages import Block, Page, chapter_number, read_book, read_page
from nnbook.paths import SITE


@dataclass
class Edition:
    """What the decks can draw on."""

    folder: Path  # of the chapters
    pages: list[Page]  # those in the table of contents
    solutions: bool = True
    site: Path = SITE
    executed: Path | None = None  # the folder of the chapters' notebooks, with their outputs

    def chapter(self, number: int | None) -> Page | None:
        return next((page for page in self.pages if number and page.number == number), None)


@dataclass
class Slide:
    """A heading and what follows it."""

    page: Page  # the deck's file
    heading: Block
    chapter: int | None  # where its names are looked up
    blocks: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    minutes: float = 0

    def error(self, block: Block, message: str) -> ValueError:
        return ValueError(f"{self.page.path.name}:{block.line}: {message} See docs/slides.md.")

    def chapters(self) -> set[int]:
        """The chapters without which it makes no sense."""
        takes = Page(self.page.path, self.blocks).walk("take")
        return {n for n in [self.chapter, *(self._address(take)[0] for take in takes)] if n}

    def find(self, take: Block, edition: Edition) -> tuple[Page, Block]:
        """The block that a {take} names, and its chapter."""
        number, name = self._address(take)
        page = edition.chapter(number)
        if page is None:
            raise self.error(take, f'Say which chapter has "{name}", as in "3/{name}".')
        named = {block.kind: block for block in page.walk("objectives")}
        named |= {block.argument: block for block in page.walk("demo")}
        named |= {block.label: block for block in page.walk() if block.label}
        if name not in named:
            guesses = "".join(f' Is it "{guess}"?' for guess in get_close_matches(name, named, 1))
            raise self.error(take, f'{page.path.name} has nothing called "{name}".{guesses}')
        return page, named[name]

    def _address(self, take: Block) -> tuple[int | None, str]:
        number, _, name = take.argument.rpartition("/")
        return (int(number), name) if number.isdecimal() else (self.chapter, take.argument)


@dataclass
class Deck:
    page: Page
    slides: list[Slide]

    @property
    def minutes(self) -> float:
        return sum(slide.minutes for slide in self.slides)


def deck_paths(folder: Path) -> list[Path]:
    """The edition's decks, given the folder of its pages. A chapter that is cut has none."""
    contents = {path.stem for path in page_paths(folder)}
    paths = sorted((folder / "lectures").glob("*.md"))
    mixed = [path for path in paths if not chapter_number(path.stem) and not _is_empty(path)]
    return [path for path in paths if path.stem in contents or path in mixed]


def _is_empty(deck: Path) -> bool:
    """Whether cutting chapters has left just the title of a deck that draws on several."""
    folder = deck.parents[1]
    if not cut_paths(folder):
        return False
    try:
        return len(read_deck(deck, Edition(folder, read_book(folder))).slides) <= 1
    except ValueError:
        return False  # the build reports it


def read_deck(path: Path, edition: Edition) -> Deck:
    """A deck, without the slides that need a chapter which the edition lacks."""
    page = read_page(path, edition.solutions)
    slides = _cut(page, edition)
    return Deck(page, [slide for slide in slides if all(map(edition.chapter, slide.chapters()))])


def _cut(page: Page, edition: Edition) -> list[Slide]:
    slides: list[Slide] = []
    slide = None  # the last that this file wrote itself
    for block in page.blocks:
        if block.kind == "heading" and block.options["tag"] in ("h1", "h2"):
            slide = Slide(page, block, slide.chapter if slide else page.number)
            slides.append(slide)
        elif slide is None:
            raise ValueError(f'{page.path.name}:{block.line}: A deck starts with its "# Title".')
        elif block.kind == "reuse":
            slides += _reused(slide, block, edition)
        elif block.kind == "chapter":
            if not re.fullmatch(r"\d+|none", block.argument):
                raise slide.error(block, '{chapter} needs a number, or "none".')
            slide.chapter = chapter_number(block.argument)
        elif block.kind == "notes":
            slide.minutes += _minutes(slide, block)
            slide.notes += block.children
        else:
            slide.blocks.append(block)
    return slides


def _reused(slide: Slide, request: Block, edition: Edition) -> list[Slide]:
    """The slides of a chapter's deck that a {reuse} lists, as "Title" or "Title (minutes)"."""
    if slide.page.number or not request.argument.isdecimal():
        raise slide.error(request, "{reuse} needs a chapter's number, and a deck without one.")
    chapter = edition.chapter(int(request.argument))
    if chapter is None:
        return []
    path = slide.page.path.with_name(chapter.path.name)
    others = _cut(read_page(path, edition.solutions), edition) if path.exists() else []
    found = []
    for line in Page(path, request.children).walk("paragraph"):
        title, *minutes = re.split(r" \((\d+(?:\.\d+)?)\)$", line.text)
        matches = [other for other in others if other.heading.text == title]
        if len(matches) != 1:
            raise slide.error(line, f'{path.name} has {len(matches)} slides called "{title}".')
        found.append(replace(matches[0], minutes=float(minutes[0])) if minutes else matches[0])
    return found


def _minutes(slide: Slide, block: Block) -> float:
    if not re.fullmatch(r"(\d+(\.\d+)?)?", block.argument):
        raise slide.error(block, f'"{block.argument}" is not a number of minutes, such as 1.5.')
    return float(block.argument or 0)
