# The one test command is `make test`. It installs what it lacks.
LINTER_VERSION := v2.16.0
LINTER := .tools/$(LINTER_VERSION)/golangci-lint
PACKAGES := web/node_modules/.package-lock.json
PYTHON_BIN := .tools/python/bin
PYTHON_PACKAGES := .tools/python/installed
VERSION ?= $(shell git describe --tags --always --dirty)

.PHONY: test quick lint types test-go test-python test-state test-browser browser test-other-browsers other-browsers format fuzz bench dist
.NOTPARALLEL:

test: lint types test-go test-python test-state test-browser test-other-browsers

# For work in hand: the type check, the state's tests, and Go's less the slow ones. It opens no browser.
quick: types test-state
	go test -short ./...

# A native run skips the files that are for the browser, so the linter runs once for each target.
lint: $(LINTER) $(PACKAGES) $(PYTHON_PACKAGES)
	$(LINTER) run ./...
	GOOS=js GOARCH=wasm $(LINTER) run ./wasm/... ./web/bench/...
	cd web && npx biome ci --error-on-warnings .
	$(PYTHON_BIN)/ruff check .
	$(PYTHON_BIN)/ruff format --check .
	$(PYTHON_BIN)/mypy --strict --cache-dir .tools/mypy assets/python/mixwell.py

types: $(PACKAGES)
	mkdir -p web/generated
	go run ./wasm/protocol/typescript > web/generated/protocol.ts
	cd web && npx tsc

# GOAMD64=v3 fuses multiply-adds, as arm64 always does, which must change no step and no tie.
# A program built for it refuses to start on a processor that lacks those instructions.
test-go:
	go test ./...
	@if [ "$$(go env GOARCH)" = amd64 ] && GOAMD64=v3 go test -run '^$$' ./core >/dev/null 2>&1; \
	then set -x; GOAMD64=v3 go test -run 'Golden|Tie' ./core/...; \
	else echo "Skipping the tests with GOAMD64=v3, which this processor can't run."; fi

test-python: $(PYTHON_PACKAGES)
	go build -o .tools/ .
	$(PYTHON_BIN)/python -B -m pytest -q assets/python

test-state: $(PACKAGES)
	node web/tests/state/run.mjs

test-browser: browser $(PYTHON_PACKAGES)
	go build -o .tools/ .
	cd web && npx playwright test --config tests $(ONLY)

browser: $(PACKAGES)
	@if node web/tests/support/browser.mjs; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then apt-get update -qq && apt-get install -y -qq chromium; \
	else cd web && npx playwright install chromium; fi

test-other-browsers: other-browsers $(PACKAGES)
	go build -o .tools/ .
	node --test-reporter=spec web/tests/others/browsers.test.mjs

# Each is a program and its Debian package. A browser that is still missing afterwards is skipped, and the test says so.
other-browsers:
	@for need in firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb; do \
	  command -v $${need%:*} >/dev/null && continue; \
	  [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq && \
	  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $${need#*:} >/dev/null || \
	  echo "Could not install $${need#*:}, which takes root, apt and Debian's packages."; \
	done

format: $(LINTER) $(PACKAGES) $(PYTHON_PACKAGES)
	$(LINTER) fmt ./...
	cd web && npx biome check --write .
	$(PYTHON_BIN)/ruff format .

FUZZTIME ?= 60s
fuzz:
	go test -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/study/scenario
	go test -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/format/link
	go test -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/format/importer
	go test -run '^$$' -fuzz FuzzSteps -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/format/importer
	go test -run '^$$' -fuzz FuzzRecording -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/study/report
	go test -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/study/sweep
	go test -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/course/roster
	go test -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/course/lesson
	go test -run '^$$' -fuzz FuzzWorkbook -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/course/roster
	go test -run '^$$' -fuzz FuzzPublished -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/course/lesson
	go test -run '^$$' -fuzz FuzzHandIn -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./core/cli

bench: browser $(PYTHON_PACKAGES)
	go build -o .tools/ .
	node web/bench/main.mjs $(ONLY)

dist:
	go run ./web/site/dist $(VERSION) $(TARGETS)

$(LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

$(PACKAGES): web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund

$(PYTHON_PACKAGES): assets/python/requirements-dev.txt
	rm -rf $(@D)
	if command -v micromamba >/dev/null; \
	then micromamba create -y -q -p "$(CURDIR)/$(@D)" --override-channels -c conda-forge python=3.12 $$(cat $<); \
	else python3 -m venv $(@D) && $(PYTHON_BIN)/pip install -q -r $<; fi
	touch $@
