PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# We install with --no-compile, so without this every process would compile torch anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint format openapi chaos fuzz test-formats test-label-studio test-gpu
.PHONY: test-image
.PHONY: bench bench-teaching bench-service bench-work

demo: $(VENV)/.has-core ## Teach DATA (default: the drawn moths) over HTTP
	$(BIN)/maxgrad demo $(if $(DATA),"$(DATA)")

# In file order, since xdist would leave the slowest files, which have one test each, to the end.
test: $(VENV)/.has-test .venv-client-generator/.ready .venv-open-edx/.ready ## The tests; ARGS go to pytest
	$(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/.has-lint node_modules/.package-lock.json ## Style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	npm run --silent lint

format: $(VENV)/.has-lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

openapi: $(VENV)/.has-core ## Write openapi.yaml and docs/errors.md from the contract
	$(BIN)/python -m maxgrad_service.spec > openapi.yaml
	$(BIN)/python -m maxgrad_service.error_table > docs/errors.md

chaos: $(VENV)/.has-test ## 1,000 jobs and 50 courses while processes are killed
	$(BIN)/python -m tests.end_to_end.chaos $(ARGS)

fuzz: $(VENV)/.has-test ## Ten minutes of atheris on the dataset readers
	$(BIN)/python -m pip install atheris
	$(BIN)/python -m tests.core.datasets.fuzzing 600

test-formats: $(VENV)/.has-test .venv-label-studio/.ready .venv-hugging-face/.ready .venv-datumaro/.ready .venv-fiftyone/.ready ## Real exports
	$(BIN)/python -m pytest -m heavy tests/core/datasets

test-label-studio: $(VENV)/.has-test .venv-label-studio/.ready ## Trainees and annotators on a real server
	$(BIN)/python -m pytest -m heavy tests/browser tests/work

test-image: $(VENV)/.has-test ## The Dockerfile and compose.yaml (needs root, buildah, debootstrap, docker-compose)
	$(BIN)/python -m pytest -m heavy tests/image

test-gpu: export MAXGRAD_DEVICE ?= cuda
test-gpu: $(VENV)/.has-test ## The CUDA tests, two whole jobs and a race with the stock loop
	$(BIN)/python -m pytest tests/core/features/test_cuda.py tests/core/features/test_fast_paths.py
	$(BIN)/python -m benchmarks.speed drawn --no-docs

bench: $(VENV)/.has-bench ## Speed and scale, against peers
	$(BIN)/python -m benchmarks.speed $(ARGS)
	$(if $(ARGS),,$(BIN)/python -m benchmarks.service regrading)

bench-teaching: $(VENV)/.has-bench ## Teaching quality, on the folders in DATA
	$(BIN)/python -m benchmarks.teaching $(DATA) $(ARGS)
	$(BIN)/python -m benchmarks.teaching.several_labels $(DATA)
	$(BIN)/python -m benchmarks.heatmaps $(DATA)
	$(BIN)/python -m benchmarks.tutors

bench-service: $(VENV)/.has-test ## The service under load and faults (needs wrk); ARGS names parts
	$(BIN)/python -m benchmarks.service $(ARGS)

bench-work: $(VENV)/.has-test .venv-label-studio/.ready ## The flag on simulated annotators, and a poll's cost
	$(BIN)/python -m benchmarks.work.slips
	$(BIN)/python -m benchmarks.work.polls

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv $(VENV)

# --no-compile: most of torch is never imported, and compiling it takes minutes.
$(VENV)/.has-core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --no-compile -e .
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --no-compile -e ".[$*]"
	@touch $@ $(VENV)/.has-core

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

# Their pins clash with ours, so each has an environment of its own.
.venv-client-generator/.ready: PACKAGE = openapi-python-client>=0.29,<0.30
.venv-label-studio/.ready: PACKAGE = label-studio>=1.23,<1.24
.venv-hugging-face/.ready: PACKAGE = datasets[vision]
.venv-datumaro/.ready: PACKAGE = datumaro>=1.13,<1.14
.venv-fiftyone/.ready: PACKAGE = fiftyone>=1.22,<1.23
.venv-open-edx/.ready: PACKAGE = lti-consumer-xblock>=11.4,<11.5
.venv-open-edx/.ready: ALSO = cryptography
.venv-client-generator/.ready .venv-label-studio/.ready .venv-hugging-face/.ready .venv-open-edx/.ready \
		.venv-datumaro/.ready .venv-fiftyone/.ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install "$(PACKAGE)" $(ALSO)
	@touch $@
