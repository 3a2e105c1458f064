"""Run the chapters' code, and keep the outputs until something that they depend on changes.

Jupyter Book's own cache looks at the code alone, so it would not notice a change in the package.
"""

import hashlib
import json
import os
import re
import sys
from functools import partialmethod
from pathlib import Path

import myst_nb.core.execute
import nbformat
from jupyter_client.manager import AsyncKernelManager
from myst_nb.core.execute.direct import NotebookClientDirect
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from nnbook import own
from nnbook.paths import BOOK, CACHE, PACKAGE, files_in, fingerprint

OUTPUTS = CACHE / "outputs"
RUNNING_TAGS = ("skip-execution", "raises-exception")  # other tags change only how a cell looks


def inputs() -> str:
    """A fingerprint of what a chapter's code can use: the package, data files and libraries."""
    data = [path for path in files_in(BOOK) if path.suffix not in (".md", ".bib")]
    libraries = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    files = fingerprint([*files_in(PACKAGE), *data, Path(__file__)])
    return _digest([files, sorted(libraries), sys.version])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


class CachingClient(NotebookClientDirect):  # type: ignore[misc]
    """Fills in a chapter's outputs from its last good run, if that still holds."""

    def start_client(self) -> None:
        assert self.path
        cells = [cell for cell in self.notebook.cells if cell.cell_type == "code"]
        key, file = self._key(), OUTPUTS / f"{self.path.stem}.json"
        kept = nbformat.from_dict(json.loads(file.read_bytes())) if file.exists() else {}
        if kept.get("key") == key:
            self.notebook.metadata.language_info = kept["language_info"]
            for cell, outputs in zip(cells, kept["outputs"], strict=True):
                cell.outputs = outputs
            return

        super().start_client()
        # The key differs now if someone saved a file in the package during the run.
        if self.exec_metadata and self.exec_metadata["succeeded"] and self._key() == key:
            outputs = [cell.outputs for cell in cells]
            language = self.notebook.metadata.language_info
            OUTPUTS.mkdir(parents=True, exist_ok=True)
            draft = file.with_suffix(f".{os.getpid()}")  # an interruption must not leave half
            draft.write_text(
                json.dumps({"key": key, "outputs": outputs, "language_info": language})
            )
            draft.replace(file)

    def _key(self) -> str:
        code = [
            (cell.source, [tag for tag in cell.metadata.get("tags", []) if tag in RUNNING_TAGS])
            for cell in self.notebook.cells
            if cell.cell_type == "code"
        ]
        settings = [self.notebook.metadata.get(name) for name in ("kernelspec", "execution")]
        if any(re.search(r"\b(demos|exercises|own)\b", source) for source, _ in code):
            settings.append(own.version())  # only these reach an instructor's own folder
        return _digest([inputs(), code, settings, self.nb_config.execution_allow_errors])


def configure(app: Sphinx, config: Config) -> None:
    config.nncourse_inputs = inputs()  # when this changes, Sphinx reads every chapter again
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # small networks gain nothing from threads
    if sys.platform == "linux":  # Sphinx runs chapters side by side by forking, which is safe here
        app.parallel = min(4, len(os.sched_getaffinity(0)))
    if numbering := app.extensions.get("sphinx_multitoc_numbering"):
        numbering.parallel_read_safe = True  # it acts after reading, but does not say so


def encrypt_kernel_traffic() -> None:
    """Otherwise every chapter's kernel warns that its messages travel as plain text."""
    start = partialmethod(AsyncKernelManager.start_kernel, transport_encryption="auto")
    AsyncKernelManager.start_kernel = start  # type: ignore[assignment]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("nncourse_inputs", "", "env", str)
    app.connect("config-inited", configure)
    # Jupyter Book has no option for either of these.
    myst_nb.core.execute.NotebookClientDirect = CachingClient
    encrypt_kernel_traffic()
    return {"parallel_read_safe": True}
