# Every target first sets up what it needs, and says what it is about to install.

PYTHON ?= python3
BIN := .venv/bin
SETUP := @PYTHON=$(PYTHON) sh tools/setup.sh
PYTEST := PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest
KERNEL := $(wildcard publisher/logic/kernel/*.[ch])

.PHONY: book test quick lint docs format bench reference sanitize install-test wasm pictures clean
.PHONY: bundle bundle-test windows-test system test-system

book: .venv/installed
	$(BIN)/bitpress book examples/book.toml -o output/sample-book.pdf
	$(BIN)/bitpress column --seed 1 -o output/sample-column.pdf

# Compiled first: under PYTHONDONTWRITEBYTECODE, each process that a test starts would do it again.
test: test-system
	$(BIN)/python -m compileall -q publisher
	OPENBLAS_NUM_THREADS=1 $(PYTEST) -n auto --dist worksteal

quick: test-system
	$(PYTEST) -n auto -m "not slow"

lint: .venv/dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

format: .venv/dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

docs: .venv/installed
	$(BIN)/python tools/options_page.py > docs/options.md

bench: .venv/installed
	$(BIN)/python benchmarks/speed.py

reference: .venv/dev
	$(BIN)/python benchmarks/reference.py

sanitize: .venv/installed
	$(BIN)/python tools/sanitize.py

install-test: .venv/dev
	$(BIN)/python tools/try_installs.py

bundle: system
	$(SETUP) bundle
	$(PYTHON) packaging/bundle.py

bundle-test: bundle test-system
	$(SETUP) bundle-test
	$(PYTEST) packaging/checks/test_linux.py

windows-test: test-system
	$(SETUP) windows-test
	$(BIN)/python packaging/wine.py
	$(PYTEST) packaging/checks/test_windows.py

wasm: .venv/installed
	$(BIN)/pip install --quiet ziglang
	$(BIN)/python tools/build_wasm.py

pictures: test-system
	for script in tools/doc_pictures/*.py; do $(BIN)/python $$script || exit; done

clean:
	rm -rf .venv node_modules build dist *.egg-info publisher/logic/*.so

system:
	$(SETUP) book

test-system: .venv/dev
	$(SETUP) test
	@sh tools/setup_verapdf.sh

.venv/installed: pyproject.toml setup.py $(KERNEL) | system
	@echo "About to install Bitpress and the libraries in pyproject.toml, into .venv"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/bitpress --version
	touch $@

node_modules/.package-lock.json: package-lock.json
	$(SETUP) lint
	npm ci --silent --no-audit --no-fund

.venv/dev: .venv/installed
	@echo "About to install the test tools in pyproject.toml, into .venv"
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
