PYTHON ?= python3

BIN := .venv/bin
READY := .venv/.ready

.PHONY: lab

lab: $(READY)
	$(BIN)/jupyter trust chapters/*.ipynb
	$(BIN)/jupyter lab chapters

$(READY): requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint requirements.txt jupyterlab --editable .
	touch $@
