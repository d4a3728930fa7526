PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint report

demo: .venv/.ready
	$(BIN)/grader-audit audit grader_audit/demo/adversarial/* --grader keyword --grader production

test: lint
	$(BIN)/pytest -q -n 2

report: .venv/.ready-dev
	$(BIN)/python scripts/accuracy_report.py

lint: .venv/.ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/.ready-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	touch $@
