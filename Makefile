# Every target sets up .venv first. Printing also needs Pango: see the README.

PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(wildcard publisher/logic/kernel/*.[ch])

.PHONY: book test quick lint docs format bench reference sanitize install-test wasm pictures clean

book: .venv/installed
	$(BIN)/bitpress book examples/book.toml -o output/sample-book.pdf
	$(BIN)/bitpress column --seed 1 -o output/sample-column.pdf

test: .venv/dev
	$(BIN)/pytest -n auto

quick: .venv/dev
	$(BIN)/pytest -n auto -m "not slow"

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

wasm: .venv/installed
	$(BIN)/pip install --quiet ziglang
	$(BIN)/python tools/build_wasm.py

pictures: .venv/dev
	for script in tools/doc_pictures/*.py; do $(BIN)/python $$script || exit; done

clean:
	rm -rf .venv node_modules build dist *.egg-info publisher/logic/*.so

.venv/installed: pyproject.toml setup.py $(KERNEL)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/bitpress --version
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

.venv/dev: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
