PYTHON ?= python3
PORT ?= 8000
PREVIEW_PORT ?= 8001
PYTEST = OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup --no-loadscope-reorder
BIN := .venv/bin

export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: serve preview test quick lab site homework pdf slides solved trained bench lint web clean python node node_modules

serve: site  ## Build the site and serve it on localhost
	@$(BIN)/python -m nnbook.server $(PORT)

preview: node_modules  ## Serve the site, and rebuild and reload it whenever you save a file
	@$(BIN)/python -m nnbook.preview $(PREVIEW_PORT)

test: site  ## Run every test
	$(PYTEST)

quick: .venv/installed  ## Run the fast tests, which need no built site or browser
	$(PYTEST) --ignore=tests/browser -m "not slow"

lab: .venv/installed  ## Open the notebooks in JupyterLab; your own copies are never overwritten
	$(BIN)/python -m nnbook.notebooks notebooks
	$(BIN)/jupyter lab --allow-root notebooks

site: node_modules  ## Build the site into _build/html
	@$(BIN)/python -m nnbook.own
	$(BIN)/jupyter-book build --warningiserror --nitpick --keep-going .

web: node_modules  ## Build only the scripts, styles and Python runtime, into _build/web
	$(BIN)/python -m nnbook.web _build/web

homework: site  ## Build the site with your assignments, and write their autograders
	@$(BIN)/python -m nnbook.homework

pdf: site  ## Print the book to _build/nncourse.pdf
	$(BIN)/python -m nnbook.pdf

slides: site  ## Print each deck of slides into _build/slides, and list any slide that overflows
	$(BIN)/python -m nnbook.slides.printing

solved: .venv/installed  ## Write the solved notebooks into notebooks/solved
	$(BIN)/python -m nnbook.notebooks notebooks/solved --solved

trained: .venv/installed  ## Train the networks that ship with the demos again
	set -e; for script in scripts/train_*.py; do OPENBLAS_NUM_THREADS=1 $(BIN)/python $$script; done

bench: site  ## Time everything, beside whichever peers are installed
	$(BIN)/python -m benchmarks

lint: node_modules  ## Run the linters and the type checker
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

clean:  ## Remove the built site and the chapters' kept outputs; notebooks/ stays
	rm -rf _build .cache/outputs

.venv/installed: requirements.txt pyproject.toml | python
	@cat $^ | cmp -s - $@ || { echo "Installing requirements.txt into .venv"; \
		$(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet -r requirements.txt; }
	@cat $^ > $@

node_modules: .venv/installed | node
	@$(BIN)/python -m nnbook.node

python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Python 3.11 or newer is needed: install it, or name yours with PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		{ echo "Python's venv module is needed: on Debian or Ubuntu, install python3-venv"; exit 1; }

node:
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null && command -v npm >/dev/null || \
		{ echo "Node 20 or newer is needed, with npm: install it from https://nodejs.org"; exit 1; }
