PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --quiet --constraint requirements.lock
# pip compiles what it copies, but not an editable package; every start would pay for that.
COMPILE := $(BIN)/python -m compileall -q -x templates src
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test lint reference bench lock

install: .venv/installed

demo: .venv/installed
	$(BIN)/sportello demo

test: .venv/installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: .venv/installed
	$(BIN)/python -m scripts.reference

# BOT: a copy of RasaHQ/financial-demo. DATASETS: the folder of NLU sets. RASA: a `rasa` command.
BOT ?= ../shared/rasa-projects/financial-demo
DATASETS ?= ../shared/datasets/nlu
bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(BOT) $(if $(RASA),--rasa $(RASA)) $(if $(BRIEF),--brief $(BRIEF))
	$(BIN)/python -m benchmarks.accuracy $(DATASETS)

lock: .venv/installed-dev
	$(BIN)/python -m pip install --quiet uv
	echo "torch==2.13.0" | $(BIN)/uv pip compile pyproject.toml --all-extras --universal \
		--constraint - --python-version 3.11 --no-annotate --no-header --quiet -o requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable .
	$(COMPILE)
	touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable ".[dev,postgres,mysql,rasa,ocr]"
	$(COMPILE)
	touch $@ .venv/installed
