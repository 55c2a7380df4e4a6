VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin
DEBIAN := nginx firefox-esr webkit2gtk-driver xvfb xauth texlive-latex-base

.PHONY: run test test-site lint bench browser extras

run: .venv/ready
	$(BIN)/hsviz $(ARGS)

test: browser extras
	$(BIN)/pytest --numprocesses 2 $(ARGS)

# The browser tests again, on a site that `hsviz site` builds. It needs npm.
test-site: browser extras
	$(BIN)/pytest --numprocesses 2 --site $(ARGS)

lint: .venv/ready-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx tsc
	npx prettier --check --log-level warn "{hsviz,benchmarks,tests}/**/*.{js,mjs,css}"

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

# Use a Chromium that is already here. Failing that, install Debian's (as root) or Playwright's.
browser: .venv/ready-dev
	@$(BIN)/python -m tests.browser.find_browser \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
	  || $(BIN)/playwright install chromium

# nginx, Firefox, WebKit, LaTeX and axe-core, which a few tests use. Where they cannot be had, pytest says so.
extras:
	-@[ "$$(id -u)" != 0 ] || dpkg -s $(DEBIAN) >/dev/null 2>&1 \
	  || { apt-get update -qq && apt-get install -y -qq --no-install-recommends $(DEBIAN); }
	-@! command -v npm >/dev/null || $(MAKE) --silent node_modules/.package-lock.json

# The Python that .python-version names, whatever python3 is. uv can fetch it where it is missing.
.venv/python-$(VERSION):
	@if $(PYTHON) -V 2>/dev/null | grep -q '^Python $(VERSION)\.'; then $(PYTHON) -m venv --clear .venv; \
	elif command -v uv >/dev/null; then uv venv --clear --seed --python $(VERSION) .venv; \
	else echo "hsviz needs Python $(VERSION): install it from python.org, or install uv, which fetches it; then run make again." >&2; exit 1; fi
	touch $@

.venv/ready: .venv/python-$(VERSION) requirements.txt pyproject.toml
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/ready-dev: .venv/ready requirements-dev.txt requirements-notebook.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt --requirement requirements-notebook.txt
	touch $@

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
