PYTHON ?= python3
PORT ?= 8000

PY := .venv/bin/python
WEB := book/_web
export PYTHONPATH := book/_ext:tests

.PHONY: serve book pdf lab refresh model model-refresh quick test lint nbval browser bench clean

serve: book  ## Build the site, serve it on localhost, and rebuild it on an edit
	$(PY) -m bookglue.serve $(PORT)

book: $(WEB)/node_modules/.installed .venv/.book  ## Build the site into _build/html
	.venv/bin/jupyter-book build . --warningiserror --keep-going
	$(if $(filter serve,$(MAKECMDGOALS)),,@echo "The sliders need a server: make serve starts one.")

pdf: .venv/.book  ## Build _build/pdf/gradient-bandits.pdf, then the site that links it. Needs TeX
	$(PY) -m bookglue.pdf.build
	$(MAKE) book

lab: .venv/.book  ## Open the notebooks in JupyterLab
	.venv/bin/jupyter lab --ip=127.0.0.1 --allow-root book/index.ipynb

refresh: .venv/.book  ## Remake each notebook from its .md, and run it if its code or library changed
	$(PY) -m bookglue.notebooks.refresh

PYTEST := OMP_NUM_THREADS=1 $(PY) -m pytest -n 2 --dist loadscope
# These need the grader's sandbox. Where CI is set, they fail without it.
SANDBOXED := $(patsubst %,tests/assignment/test_%.py,course_sites earlier_courses marks markup sandbox)
UNRUN := $(if $(CI)$(shell command -v bwrap),,$(SANDBOXED))

quick: .venv/.test  ## Check Python's style, the library and the exercises' checkers
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PYTEST) --quiet tests/library tests/exercises -k "not pyodide"

test: $(WEB)/node_modules/.installed browser  ## Run the checks that docs/checks.md lists
	$(MAKE) --jobs=2 book lint nbval
	$(PYTEST) $(addprefix --ignore=,$(UNRUN)) tests
	$(if $(UNRUN),@echo "NOT RUN: $(UNRUN). They need Linux and bubblewrap.")

# Progress bars and notices from the model's hub would count as output.
MODEL_PY := HF_HUB_DISABLE_PROGRESS_BARS=1 HF_HUB_VERBOSITY=error HF_HUB_DISABLE_TELEMETRY=1 \
	.venv-model/bin/python

model: .venv-model/.installed  ## Rerun the lab on a language model. Downloads PyTorch and the model
	$(MODEL_PY) -m pytest --nbval --nbval-current-env --confcutdir tests/model book/recorded tests/model

model-refresh: .venv-model/.installed  ## Remake the lab's stored preferences, and its recording
	$(MODEL_PY) tests/model/test_next_words.py
	$(MODEL_PY) -m bookglue.cells.recorded book/11-lab.md

lint: $(WEB)/node_modules/.installed .venv/.test
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	cd $(WEB) && npm run --silent check

nbval: .venv/.test  ## Rerun every notebook, and compare its outputs with the stored ones
	$(PY) -m pytest --quiet --nbval --nbval-current-env book/*.ipynb book/solutions

browser: .venv/.test
	$(PY) -m harness.browser

bench: .venv/.bench browser book  ## Time the library, the explorers and the site. One part: PARTS=site
	PYTHONPATH=.venv/numba:$(PYTHONPATH) $(PY) -m benchmarks $(PARTS)

clean:  ## Remove what was built
	rm -rf _build

include assignment/targets.mk

$(PY):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or later is needed. Name one with: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/.book: requirements.txt pyproject.toml | $(PY)
	$(PY) -m pip install --quiet -r requirements.txt
	touch $@

.venv/.test: tests/requirements.txt assignment/requirements.txt .venv/.book
	$(PY) -m pip install --quiet -r requirements.txt -r tests/requirements.txt
	touch $@

# Numba needs an older NumPy than the book's, so the two are kept apart.
.venv/.bench: benchmarks/requirements.txt .venv/.test
	$(PY) -m pip install --quiet --upgrade --target .venv/numba -r benchmarks/requirements.txt
	touch $@

.venv-model/.installed: tests/model/requirements.txt requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv-model
	.venv-model/bin/python -m pip install --quiet -r tests/model/requirements.txt
	touch $@

$(WEB)/node_modules/.installed: $(WEB)/package-lock.json
	@node -e 'process.exit(+(parseInt(process.versions.node) < 26))' 2>/dev/null && command -v npm >/dev/null \
		|| { echo "Building the site needs Node.js 26 or later, with npm. Install Node, and try again."; exit 1; }
	cd $(WEB) && npm ci --ignore-scripts
	touch $@
