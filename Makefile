PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test sweep floors benchmark

run: .venv/app.stamp
	$(BIN)/byhand

test: .venv/dev.stamp .venv/link/byhand node_modules/.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.venv/link $(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc --checkJs
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --dist worksteal

sweep: .venv/dev.stamp
	$(BIN)/python -m tests.sweep
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.large_sweep
	BYHAND_WALKS=10 $(BIN)/pytest tests/stage/test_machine.py tests/browser/test_walk.py
	BYHAND_EVERY_VIEW=1 $(BIN)/pytest tests/browser/test_readable.py

# The packages that a hosted notebook has loaded already, each at its lower bound.
HOSTED := numpy|scipy|pandas|pyarrow|matplotlib|pillow|contourpy|threadpoolctl
floors:
	$(PYTHON) -m venv .venv/floors
	.venv/floors/bin/python -m pip install -e ".[dev]" $$(sed -nE 's/^ *"($(HOSTED))>=([0-9.]+).*/\1==\2/p' pyproject.toml)
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 .venv/floors/bin/pytest -n auto --dist worksteal --ignore tests/browser

benchmark: .venv/dev.stamp
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

# mypy and import-linter cannot follow an editable install of the root, but they can follow a link.
.venv/link/byhand: | $(BIN)/python
	mkdir -p $(@D)
	ln -sfn ../.. $@

.venv/app.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[dev,lint]"
	touch $@

# A lock file would record the registry's host, so package.json states the versions.
node_modules/.stamp: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
