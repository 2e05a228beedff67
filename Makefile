PYTHON ?= python3
BIN := .venv/bin

.PHONY: site test lint pytest drills test-training snapshots bench

site: .venv/.site
	$(BIN)/biasindex build
	@echo "View it with: $(BIN)/biasindex serve"

# Side by side, since mypy uses one core.
test: .venv/.test
	$(MAKE) --no-print-directory -j2 lint pytest

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/.test
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m compileall -q builder
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

# Kills, full disks and damaged files, on Linux. DRILLS=10 runs a tenth of the rounds.
DRILLS ?= 100
drills: .venv/.test
	$(BIN)/python -m tests.browser.chromium
	DRILLS=$(DRILLS) tests/drills/with_small_disk $(BIN)/pytest -v -s -m "" tests/drills

# Apart from the rest, since it installs PyTorch.
test-training: .venv/.train
	$(BIN)/mypy training --exclude training/sift
	$(BIN)/pytest -q tests/training

snapshots: .venv/.test
	$(BIN)/python -m tests.browser.chromium
	REFRESH_SNAPSHOTS=1 $(BIN)/pytest -q tests/browser/test_snapshots.py

# CORPUS=DIR names the real labelled pages, for the reading and accuracy benchmarks. They are not in this repository.
bench: .venv/.bench
	$(BIN)/python -m benchmark $(if $(CORPUS),--corpus "$(CORPUS)")

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.site: EXTRAS :=
.venv/.test: EXTRAS := [test]
.venv/.train: EXTRAS := [test,train]
.venv/.bench: EXTRAS := [bench,mcp]
.venv/.site .venv/.test .venv/.train .venv/.bench: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".$(EXTRAS)"
	@touch $@
