PYTHON ?= python3
PORT ?= 8000

BIN := .venv/bin
READY := .venv/.ready
# A worker for each core, as conftest.py arranges. ARGS=-n0 keeps to one process.
PYTEST := $(BIN)/pytest -n auto

.PHONY: serve book lab quick test test-all lint lint-js key outputs pdf teach bench pins clean

serve: book
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

book: $(READY)
	$(BIN)/python -m publishing.site.build

lab: $(READY)
	$(BIN)/jupyter trust chapters/*.ipynb
	$(BIN)/jupyter lab chapters

quick: $(READY)
	$(PYTEST) README.md lib tests/unit $(ARGS)

# CHAPTER=04 keeps to that chapter's notebook, settings, claims, exercises, homework and slides.
STEM = $(basename $(notdir $(firstword $(wildcard chapters/$(CHAPTER)*))))
ITS_TESTS = -k $(or $(STEM),$(error No chapters/$(CHAPTER)*))

# All that is quick and needs only Python: the testpaths in pyproject.toml.
test: $(READY)
	$(PYTEST) $(if $(CHAPTER),chapters tests/book tests/teach tests/extra $(ITS_TESTS)) $(ARGS)

# The rest needs git, Chromium, Firefox, geckodriver and `npm ci`.
test-all: test
	$(PYTEST) tests/site $(if $(CHAPTER),$(ITS_TESTS),tests/extra) $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Needs `npm ci`.
lint-js:
	node_modules/.bin/eslint
	node_modules/.bin/tsc

key: $(READY)
	$(BIN)/python -m publishing.answers.answer_key

outputs: key
	$(BIN)/python -m publishing.outputs $(NOTEBOOK)

pdf: $(READY)
	$(BIN)/python -m publishing.pdf

# $(call option,set,SET) is --set='its value', safe from the shell, or nothing if SET is empty.
option = $(if $(value $2),--$1='$(subst ','\'',$(value $2))')

# docs/homework.md explains the options.
teach: $(READY)
	@$(BIN)/python -m publishing.teach $(call option,students,STUDENTS) \
		$(call option,roster,ROSTER) $(call option,names,NAMES) $(call option,ids,IDS) \
		$(call option,lessons,LESSONS) $(call option,week,WEEK) $(call option,exam,EXAM) \
		$(call option,seed,SEED) $(call option,set,SET) $(call option,sets,SETS)

bench: $(READY)
	$(BIN)/python -m benchmarks

# Needs uv. Keeps the present pins where it can; ARGS=--upgrade moves them all.
# rfc3987-syntax checks a format that nothing here uses, and adds 2 s to every import of nbformat.
pins:
	uv pip compile pyproject.toml --group book --group test --universal --python-version 3.11 \
		--no-emit-package rfc3987-syntax --no-annotate --custom-compile-command "make pins" \
		--quiet -o requirements.txt $(ARGS)

clean:
	rm -rf _build

$(READY): requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
