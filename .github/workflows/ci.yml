name: CI

on:
  pull_request:
  workflow_call: # pages.yml runs this for each push to main
    inputs:
      site:
        description: The address that the site will be published at
        type: string
      notebooks:
        description: The address of the branch that its notebooks will be pushed to
        type: string
  schedule:
    # Nothing pins the Python dependencies, so this tries the newest allowed ones every week.
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    container: node:22-bookworm # Debian, for its browsers; its Python is 3.11
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
      NNCOURSE_BASEURL: ${{ inputs.site }}
      NNCOURSE_NOTEBOOKS_BRANCH: ${{ inputs.notebooks }}
    steps:
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - uses: actions/checkout@v7
      - run: bash .ci/run
      # The site that passed the tests is the one that pages.yml publishes.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  package:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        include:
          - {python: "3.11", limits: "-c .ci/oldest.txt"} # the oldest that the package claims
          - {python: "3.14", limits: ""} # and the newest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: pip install ".[notebooks]" ${{ matrix.limits }} autograd hypothesis pandas pytest scikit-learn sphinx
      - run: pytest --ignore=tests/{book,browser,marking,support}
