PYTHON ?= python3
VENV ?= .venv
OUT ?= dist
BIN := $(VENV)/bin
MODEL_FILE ?= /proc/device-tree/model
ON_A_PI := $(shell grep -qs '^Raspberry Pi' '$(MODEL_FILE)' && echo yes)
PI_MODULES := ["lgpio", "spidev", "ensurepip"]
PI_PACKAGES := python3-venv python3-lgpio python3-spidev polkitd dnsmasq-base espeak-ng libttspico-utils alsa-utils
# An environment holds its packages for one version of Python, and is made again for another.
HAS_PACKAGES := import os, sysconfig; os.chdir(sysconfig.get_path("purelib"))
STALE := $(shell test -e $(VENV)/pyvenv.cfg && ! $(BIN)/python -c '$(HAS_PACKAGES)' 2>/dev/null && echo stale)
# One more than the cores, as many tests wait for a browser, a port or the disk.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

.PHONY: stale run demo install test test-quick test-slow test-pi lint lint-js image bench soak kills pictures words diagrams

run: $(VENV)/.run
	@$(BIN)/companion $(ARGS)

# The simulated box, in a browser.
demo: $(VENV)/.run
	@$(BIN)/companion --box $(ARGS)

# On a Pi: the system's packages, the game, and the `companion` command.
install:
ifneq ($(ON_A_PI),yes)
	@echo 'This is not a Raspberry Pi. Here, `make run` is all you need.' >&2; exit 1
endif
	@test "$$(id -u)" != 0 || { echo 'Run `make install` without sudo.' >&2; exit 1; }
	@test "$$(dpkg-query --status $(PI_PACKAGES) 2>/dev/null | grep -c 'ok installed$$')" = \
	    $(words $(PI_PACKAGES)) || { sudo apt-get update && sudo apt-get install -y $(PI_PACKAGES); }
	@$(MAKE) --no-print-directory $(VENV)/.run
	sudo ln -sf "$$(realpath $(BIN))/launcher.sh" /usr/local/bin/companion

test: $(VENV)/.test
	$(BIN)/pytest -n $(WORKERS) --dist loadfile -m 'not slow' $(ARGS)

test-slow: $(VENV)/.test $(VENV)/.test-slow
	$(BIN)/pytest -n $(WORKERS) --dist loadfile -m slow $(ARGS)

# The rules, the table, the pipe and the files, with no browser and few whole games.
QUICK := config games/*_rules.py pipe/test_pipe.py saves/test_store.py test_application.py test_words.py \
    $(patsubst %,table/test_%.py,childrens_presses controls corrections faulty_scenes first_game \
    hurry legend loop menu preferences real_pieces score_only spinner)
test-quick: $(VENV)/.test
	$(BIN)/pytest -n auto --dist worksteal $(addprefix tests/companion/,$(QUICK)) $(ARGS)

# Needs QEMU and more: see docs/programmers/development.md.
test-pi: $(VENV)/.test
	$(BIN)/pytest --verbose --timeout 0 -n auto --maxprocesses 4 --dist loadfile tests/pi $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# ESLint and TypeScript's checker. Needs Node.js 20.19 or later.
lint-js:
	npm install --no-package-lock --no-audit --no-fund --loglevel error
	npm run --silent lint

# The card image and its Imager manifest: see docs/builders/getting-started.md.
image:
	@$(PYTHON) -m tools.image "$(BASE)" "$(OUT)" $(PI_PACKAGES)

# On a Pi, lgpio and spidev are the system's: pip cannot build lgpio, and may pick an empty stub.
$(BIN)/pip: $(STALE)
ifeq ($(ON_A_PI),yes)
	@$(PYTHON) -c 'import importlib.util as u; assert all(map(u.find_spec, $(PI_MODULES)))' 2>/dev/null || \
	    { echo 'First run: sudo apt install python3-lgpio python3-spidev python3-venv' >&2; exit 1; }
	$(PYTHON) -m venv $(if $(STALE),--clear) --system-site-packages $(VENV)
else
	$(PYTHON) -m venv $(if $(STALE),--clear) $(VENV)
endif

$(VENV)/.run: pyproject.toml tools/launcher.sh $(STALE) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@cp tools/launcher.sh $(BIN)
	@touch $@

$(VENV)/.%: pyproject.toml $(STALE) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@

bench: $(VENV)/.test $(VENV)/.test-slow $(VENV)/.bench
	$(BIN)/python -m tools.benchmarks $(ARGS)

soak: $(VENV)/.test
	SOAK_INPUTS=200000 $(BIN)/pytest -s --timeout 0 tests/companion/test_soak.py

kills: $(VENV)/.test
	KILLS=200 $(BIN)/pytest -s --timeout 0 tests/companion/saves/test_kills.py

# Needs chromium, pdftoppm, openscad and xvfb.
pictures: $(VENV)/.test
	$(BIN)/python -m tools.light_pictures
	$(BIN)/python -m tools.box_pictures
	$(BIN)/python -m tools.browser_picture
	$(BIN)/python -m tools.print_overview
	$(BIN)/python -m tools.tray_picture
	$(BIN)/python -m tools.guide_pictures

words: $(VENV)/.test
	$(BIN)/python -m tools.words

# Needs graphviz.
diagrams: $(VENV)/.diagrams
	$(BIN)/python -m tools.stripboard
	$(BIN)/wireviz --format s docs/wiring/*.yml
