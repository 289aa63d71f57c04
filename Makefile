PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench pins readme-gif

run: .venv/app-installed
	$(BIN)/python -m svmviz $(ARGS)

test: .venv/dev-installed
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks.solver
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.start
	$(BIN)/python -m benchmarks.lab
	$(BIN)/python -m benchmarks.lessons
	$(BIN)/python -m benchmarks.export
	$(BIN)/python -m benchmarks.classroom

readme-gif: .venv/app-installed
	$(BIN)/python -m svmviz export --preset moons --most-steps 20 --speed 1.5 -o docs/smo.gif

# Rewrites the pinned requirements from pyproject.toml. Needs uv.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header
pins:
	$(PIN) pyproject.toml -o requirements.txt
	$(PIN) --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "svmviz needs Python 3.11 or newer. Name one with: make PYTHON=python3.12 run")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/app-installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev-installed: requirements-dev.txt .venv/app-installed
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
