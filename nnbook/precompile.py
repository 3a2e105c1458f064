"""Swap the modules that every start imports for their bytecode, which halves the wait for Python.

Only the same Python can compile for the browser, so `web/precompile.mjs` runs this in Pyodide.
"""

import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

AT_START = ("numpy.ma", "numpy.random", "numpy.typing", "csv", "fractions", "html", "pkgutil")
# Leaving these out pays for the bytecode. Most need sockets, processes or a terminal anyway.
LEFT_OUT = {
    *("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "socketserver", "wsgiref", "xmlrpc"),
    *("http", "multiprocessing", "_pyrepl", "xml", "pickletools"),
}


def precompile(folder: Path) -> None:
    """Rewrite the archives in `folder`. Other modules stay as source, which is smaller."""
    with zipfile.ZipFile(folder / "numpy.zip") as numpy:
        numpy.extractall(sys.path[-1])
    importlib.invalidate_caches()
    for module in AT_START:
        importlib.import_module(module)
    paths = [module.replace(".", "/") for module in sys.modules]
    imported = {path + ending for path in paths for ending in (".py", "/__init__.py")}

    for path in folder.glob("*.zip"):
        with zipfile.ZipFile(path) as old:
            contents = {name: old.read(name) for name in old.namelist()}
        with zipfile.ZipFile(path, "w") as new:
            for name, data in contents.items():
                if name.removesuffix(".py").partition("/")[0] in LEFT_OUT:
                    continue
                if name in imported:
                    # Without docstrings, the bytecode is about the size of its source.
                    code = compile(data, name, "exec", dont_inherit=True, optimize=2)
                    name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)
