# Needs only Python and make. ARGS goes to the command: make demo ARGS="--port 8080"

PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: demo test check bench screenshots install

demo: install
	$(BIN)/pubpoker demo $(ARGS)

test: install
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# The checks load the settings, which must not find or make a real site's data.
check: export PUBPOKER_DATA_DIR := .tools/data
check: export DATABASE_URL :=
check: install
	$(UV) lock --check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pubpoker makemigrations --check --dry-run

# Needs PostgreSQL's and Redis's programs, and starts its own servers.
bench: install
	$(BIN)/python -u -m benchmarks.national $(ARGS)

screenshots: install
	$(BIN)/python docs/screenshots.py

install: $(UV)
	$(UV) sync --frozen --compile-bytecode

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv
