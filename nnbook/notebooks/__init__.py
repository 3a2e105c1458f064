"""Turn the chapters into notebooks that read properly in stock JupyterLab."""
