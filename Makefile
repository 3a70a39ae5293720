JOBS ?= $(shell nproc)
VENV = build/venv/bin
C_FILES = $(shell find include src cli examples tests bench -name '*.[ch]')
MAKEFLAGS += --no-print-directory
# Lets Python use the package and library of this checkout.
IN_PLACE = PYTHONPATH=python CERTUNE_LIBRARY=$(CURDIR)/build/libcertune.so

# $(call build,PRESET) configures and builds one of CMakePresets.json.
build = cmake -S . --preset $(1) --log-level=WARNING >/dev/null && \
	cmake --build --preset $(1) -j $(JOBS) -- --quiet

.PHONY: all demo install wheel developer test golden signatures mutants test-install sanitize races fuzz lint format bench clean

all:
	@$(call build,release)

demo:
	@tools/install-packages build
	@$(MAKE) all
	build/certune generate mwis build/demo/graphs --count 1000
	build/certune tune mwis build/demo/graphs
	build/certune generate jobshop build/demo/shops --count 1000
	build/certune learn jobshop build/demo/shops --model build/demo/rule.json

install: all
	cmake --install build $(if $(PREFIX),--prefix $(PREFIX))

# A wheel that carries the libraries it needs, in build/wheels.
wheel: build/venv/wheel.installed
	rm -rf build/wheels build/unrepaired
	$(VENV)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir build/unrepaired .
	PATH="$(CURDIR)/$(VENV):$$PATH" auditwheel repair --wheel-dir build/wheels build/unrepaired/*.whl

developer:
	@tools/install-packages build test
	@$(call build,developer)

# One Python environment, which gains each group of requirements when it is first needed.
build/venv/%.installed: $(wildcard tools/requirements-*.txt) | developer
	test -x $(VENV)/pip || python3 -m venv build/venv
	$(VENV)/pip install --quiet --disable-pip-version-check -r tools/requirements-$*.txt
	@touch $@

test: developer build/venv/test.installed
	ctest --test-dir build -j $(JOBS) --output-on-failure
	$(IN_PLACE) $(VENV)/pytest -q

golden: developer build/venv/test.installed
	CERTUNE_RENEW=1 $(VENV)/pytest -q tests/cli/test_golden.py tests/cli/test_damaged_formats.py

signatures: developer build/venv/test.installed
	$(IN_PLACE) $(VENV)/python tools/write_signatures.py

# make mutants COUNT=20 SEED=2 plants fewer, and others; NEAR=1 runs only each part's own tests.
mutants: developer build/venv/test.installed
	$(VENV)/python tests/mutants.py $(if $(COUNT),--count $(COUNT)) $(if $(SEED),--seed $(SEED)) $(if $(NEAR),--near)

test-install: wheel build/venv/test.installed
	$(VENV)/pytest -q tests/install

sanitize: developer build/venv/test.installed
	@$(call build,sanitize)
	ctest --test-dir build/sanitize -j $(JOBS) --output-on-failure
	CERTUNE_BUILD=build/sanitize $(VENV)/pytest -q tests/cli -m 'not uninstrumented'

races: developer build/venv/test.installed
	@tools/install-packages clang
	@$(call build,races)
	CERTUNE_BUILD=build/races TSAN_OPTIONS=ignore_noninstrumented_modules=1 \
		OMP_TOOL_LIBRARIES=$$(clang-22 -print-resource-dir)/../../libarcher.so \
		$(VENV)/pytest -q tests/cli/test_threads.py

# make fuzz TIME=60 ONLY=metis shortens it; TIME=0 is a short seeded run.
fuzz: developer
	@tools/install-packages clang
	@$(call build,fuzz)
	python3 tests/fuzz/run.py $(if $(TIME),--seconds $(TIME)) $(ONLY)

lint: developer build/venv/lint.installed
	@tools/install-packages lint
	@clang-format-22 --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -n 4 clang-tidy-22 -p build --quiet \
		--extra-arg=-fno-caret-diagnostics --extra-arg=-UNDEBUG
	$(VENV)/ruff check
	$(VENV)/ruff format --check
	$(VENV)/mypy

format: build/venv/lint.installed
	@tools/install-packages lint
	@clang-format-22 -i $(C_FILES)
	$(VENV)/ruff format

# Debian's irace is a major version behind.
build/irace:
	micromamba create --yes --quiet --prefix $(CURDIR)/$@ --channel conda-forge 'r-irace>=4'

build/glmnet:
	micromamba create --yes --quiet --prefix $(CURDIR)/$@ --channel conda-forge r-glmnet

# make bench ONLY=mwis runs one part.
bench: developer build/venv/bench.installed $(if $(filter race search,$(or $(ONLY),race)),build/irace)
	@tools/install-packages bench
	$(if $(filter fit_l1%,$(or $(ONLY),fit_l1)),@$(MAKE) --no-print-directory build/glmnet)
	$(IN_PLACE) $(VENV)/python bench/run.py $(ONLY)

clean:
	rm -rf build
