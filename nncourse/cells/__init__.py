"""Run a chapter's code cells in the page, in any order. `browser.py` is what the page calls."""
