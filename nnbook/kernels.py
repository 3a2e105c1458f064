"""How the build runs the chapters' code. Jupyter Book has no option for any of this."""

import os
import sys
from functools import partialmethod

from jupyter_client.manager import AsyncKernelManager
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata


def run_side_by_side(app: Sphinx, config: Config) -> None:
    """Sphinx does so by forking, which is safe on Linux."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # small networks gain nothing from threads
    if sys.platform == "linux":
        app.parallel = min(4, len(os.sched_getaffinity(0)))
    if numbering := app.extensions.get("sphinx_multitoc_numbering"):
        numbering.parallel_read_safe = True  # it acts after reading, but does not say so


def encrypt_kernel_traffic() -> None:
    """Otherwise every chapter's kernel warns that its messages travel as plain text."""
    start = partialmethod(AsyncKernelManager.start_kernel, transport_encryption="auto")
    AsyncKernelManager.start_kernel = start  # type: ignore[assignment]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", run_side_by_side)
    encrypt_kernel_traffic()
    return {"parallel_read_safe": True}
