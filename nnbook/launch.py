"""Links that open a notebook in Colab or on a JupyterHub, and where the site is published.

Both services fetch notebooks from a Git repository. Ours are not committed, so the links lead to a
branch that holds the published ones, and there are none until that branch is named.
"""

import os
import re
from html import escape
from urllib.parse import quote, urlencode

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.typing import ExtensionMetadata

BRANCH = re.compile(r"(https?://.+?)(?:/-)?/tree/(.+?)/?")  # as GitHub and GitLab write it
GITHUB = "https://github.com/"


def read_settings(app: Sphinx, config: Config) -> None:
    """Fill in what `_config.yml` leaves empty from the environment, as the Pages workflow does."""
    config.html_baseurl = config.html_baseurl or os.environ.get("NNCOURSE_BASEURL", "")
    branch = config.nncourse_notebooks_branch or os.environ.get("NNCOURSE_NOTEBOOKS_BRANCH", "")
    if branch and not BRANCH.fullmatch(branch):
        raise ConfigError(
            f"nncourse_notebooks_branch is {branch!r}, but it must be the web address of a branch, "
            f"such as {GITHUB}OWNER/REPOSITORY/tree/published-notebooks."
        )
    config.nncourse_notebooks_branch = branch
    # The theme's own buttons would lead to the chapters' Markdown files.
    config.nncourse_launch = config.html_theme_options.pop("launch_buttons", {})


def addresses(branch_address: str, services: dict[str, str], notebook: str) -> dict[str, str]:
    """Where each service opens a notebook, by the service's name."""
    parts = BRANCH.fullmatch(branch_address)
    if not parts:
        return {}
    repository, branch = parts.groups()
    found = {}
    if (colab := services.get("colab_url")) and repository.startswith(GITHUB):
        path = f"{repository.removeprefix(GITHUB)}/blob/{branch}/{quote(notebook)}"
        found["Colab"] = f"{colab.rstrip('/')}/github/{path}"
    if hub := services.get("jupyterhub_url"):
        folder = repository.rpartition("/")[2]  # which nbgitpuller clones into
        query = {"repo": repository, "branch": branch, "urlpath": f"lab/tree/{folder}/{notebook}"}
        hub = hub.rstrip("/").removesuffix("/hub")
        found["JupyterHub"] = f"{hub}/hub/user-redirect/git-pull?{urlencode(query)}"
    return found


def links(config: Config, notebook: str) -> str:
    """A sentence of HTML that offers a notebook of `downloads`, or nothing."""
    found = addresses(config.nncourse_notebooks_branch, config.nncourse_launch, notebook)
    anchors = [f'<a href="{escape(address)}">{name}</a>' for name, address in found.items()]
    return f" Open the notebook in {' or '.join(anchors)}." if anchors else ""


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("nncourse_notebooks_branch", "", "html", str)
    app.add_config_value("nncourse_launch", {}, "html", dict)
    app.connect("config-inited", read_settings)
    return {"parallel_read_safe": True}
