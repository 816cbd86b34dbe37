PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test sweep benchmark

run: .venv/app.stamp
	$(BIN)/streamlit run app.py

test: .venv/dev.stamp .venv/link/byhand
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.venv/link $(BIN)/lint-imports
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto

sweep: .venv/dev.stamp
	$(BIN)/python -m tests.sweep
	BYHAND_WALKS=10 $(BIN)/pytest tests/browser/test_walk.py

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
	$(BIN)/python -m pip install -e ".[dev]"
	touch $@
