JOBS ?= $(shell nproc)
VENV = build/venv/bin
C_FILES = $(shell find include src cli examples tests bench -name '*.[ch]')
MAKEFLAGS += --no-print-directory
# Lets Python use the package and library of this checkout.
IN_PLACE = PYTHONPATH=python CERTUNE_LIBRARY=$(CURDIR)/build/libcertune.so
CLANG_OPTIONS = -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo

# $(call cmake,FOLDER,OPTIONS,TARGET) configures, and builds the target or all.
cmake = cmake -S . -B $(1) --log-level=WARNING $(2) >/dev/null && \
	cmake --build $(1) -j $(JOBS) $(if $(3),--target $(3)) -- --quiet

.PHONY: all demo install wheel developer test test-install sanitize races fuzz lint format bench clean

all:
	@$(call cmake,build)

demo:
	@tools/install-packages build
	@$(MAKE) all
	build/certune generate mwis build/demo --count 1000
	build/certune tune mwis build/demo

install: all
	cmake --install build $(if $(PREFIX),--prefix $(PREFIX))

# A wheel that carries the libraries it needs, in build/wheels.
wheel: build/venv/wheel.installed
	rm -rf build/wheels build/unrepaired
	$(VENV)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir build/unrepaired .
	PATH="$(CURDIR)/$(VENV):$$PATH" auditwheel repair --wheel-dir build/wheels build/unrepaired/*.whl

developer:
	@tools/install-packages build test
	@$(call cmake,build,-DCERTUNE_TESTS=ON $(if $(CI),-DCERTUNE_WERROR=ON))

# One Python environment, which gains each group of requirements when it is first needed.
build/venv/%.installed: $(wildcard tools/requirements-*.txt) | developer
	test -x $(VENV)/pip || python3 -m venv build/venv
	$(VENV)/pip install --quiet --disable-pip-version-check -r tools/requirements-$*.txt
	@touch $@

test: developer build/venv/test.installed
	ctest --test-dir build -j $(JOBS) --output-on-failure
	$(IN_PLACE) $(VENV)/pytest -q

test-install: wheel build/venv/test.installed
	$(VENV)/pytest -q tests/install

sanitize: developer build/venv/test.installed
	@$(call cmake,build/sanitize,-DCERTUNE_TESTS=ON -DCMAKE_BUILD_TYPE=RelWithDebInfo \
		-DCERTUNE_SANITIZE=address$(COMMA)undefined)
	ctest --test-dir build/sanitize -j $(JOBS) --output-on-failure
	CERTUNE_BUILD=build/sanitize $(VENV)/pytest -q tests/cli -m 'not uninstrumented'
COMMA = ,

# Only clang's OpenMP tells the thread sanitizer about its locks and barriers.
races: developer build/venv/test.installed
	@tools/install-packages clang
	@$(call cmake,build/races,$(CLANG_OPTIONS) -DCERTUNE_SANITIZE=thread,certune)
	CERTUNE_BUILD=build/races TSAN_OPTIONS=ignore_noninstrumented_modules=1 \
		OMP_TOOL_LIBRARIES=$$(clang -print-resource-dir)/../../libarcher.so \
		$(VENV)/pytest -q tests/cli/test_threads.py

# make fuzz TIME=60 ONLY=metis shortens it; TIME=0 is a short seeded run.
fuzz: developer
	@tools/install-packages clang
	@$(call cmake,build/fuzz,$(CLANG_OPTIONS) -DCERTUNE_TESTS=ON \
		-DCERTUNE_SANITIZE=address$(COMMA)undefined$(COMMA)fuzzer-no-link,fuzz)
	python3 tests/fuzz/run.py $(if $(TIME),--seconds $(TIME)) $(ONLY)

lint: developer build/venv/lint.installed
	@tools/install-packages lint
	@clang-format --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -n 4 clang-tidy -p build --quiet \
		--extra-arg=-fno-caret-diagnostics
	$(VENV)/ruff check
	$(VENV)/ruff format --check
	$(VENV)/mypy

format: build/venv/lint.installed
	@clang-format -i $(C_FILES)
	$(VENV)/ruff format

# make bench ONLY=mwis runs one part.
bench: developer build/venv/bench.installed
	@tools/install-packages bench
	$(IN_PLACE) $(VENV)/python bench/run.py $(ONLY)

clean:
	rm -rf build
