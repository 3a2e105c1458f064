"""Make the browser's Python quick to fetch and to start, while leaving nothing out of it.

The modules that every start imports become bytecode, which halves the wait. Rarely used ones move
to `rare.zip`, which `web/worker.py` fetches if one of them is imported.

Only the same Python can compile for the browser, so `web/precompile.mjs` runs this in Pyodide.
"""

import importlib
import marshal
import re
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

AT_START = ("numpy.ma", "numpy.random", "numpy.typing", "csv", "fractions", "html", "pkgutil")
RARE = {
    *("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "socketserver", "wsgiref", "xmlrpc"),
    *("email", "http", "multiprocessing", "sqlite3", "xml", "plistlib", "tarfile", "wave"),
    *("argparse", "optparse", "configparser", "tomllib", "_pyio", "_pydatetime", "pickletools"),
    *("bdb", "doctest", "pdb", "pydoc", "_pyrepl", "unittest", "numpy.testing"),
    *("compileall", "modulefinder", "profile", "pstats", "trace"),
}
# Old character sets, but for those of zip files and of Western Windows.
RARE_ENCODING = re.compile(r"encodings\.(cp(?!437|1252)\d+|iso8859_\d+|mac_\w+)")


def precompile(folder: Path) -> None:
    """Rewrite the archives in `folder`. Other modules stay as source, which is smaller."""
    imported = _imported_at_start(folder)
    archives: dict[str, dict[str, bytes]] = {"rare.zip": {}}
    rare_modules = set()
    for archive in ("python_stdlib.zip", "numpy.zip"):
        archives[archive] = {}
        with zipfile.ZipFile(folder / archive) as old:
            contents = {name: old.read(name) for name in old.namelist()}
        for name, data in contents.items():
            if module := _rare_module(name):
                rare_modules.add(module)
                archives["rare.zip"][name] = data
            elif name in imported:
                # Docstrings stay, for help().
                code = compile(data, name, "exec", dont_inherit=True, optimize=1)
                archives[archive][name + "c"] = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            else:
                archives[archive][name] = data
    archives["python_stdlib.zip"]["_rare_modules.py"] = f"NAMES = {sorted(rare_modules)}".encode()

    for archive, contents in archives.items():
        with zipfile.ZipFile(folder / archive, "w") as new:
            for name, data in contents.items():
                new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)


def _imported_at_start(folder: Path) -> set[str]:
    """The files that a start reads, by their names in the archives."""
    with zipfile.ZipFile(folder / "numpy.zip") as numpy:
        numpy.extractall(sys.path[-1])
    importlib.invalidate_caches()
    for module in AT_START:
        importlib.import_module(module)
    paths = [module.replace(".", "/") for module in sys.modules]
    return {path + ending for path in paths for ending in (".py", "/__init__.py")}


def _rare_module(file: str) -> str | None:
    """The rarely used module or package that a file belongs to, if there is one."""
    parts = file.removesuffix(".py").split("/")
    for module in (parts[0], ".".join(parts[:2])):
        if module in RARE or RARE_ENCODING.fullmatch(module):
            return module
    return None
