# Each target first installs the Debian packages that it lacks.

BUILD_NEEDS = g++ make cmake pkgconf sqlite3 tzdata libsqlite3-dev libzip-dev libisal-dev libexpat1-dev \
  libicu-dev libcctz-dev libhowardhinnant-date-dev libfmt-dev nlohmann-json3-dev libmbedtls-dev libargon2-dev \
  libfast-float-dev libgumbo-dev libboost-math-dev
JOBS ?= $(shell nproc)
PYTHON ?= python3
# Which platforms to release, such as windows-x86_64. None means all.
TARGETS ?=

.PHONY: all demo test bench package release release-test
MAKEFLAGS += --no-print-directory

all:
	@.ci/install $(BUILD_NEEDS)
	cmake -S . -B build --log-level=WARNING
	cmake --build build --target xlsx --parallel $(JOBS)

demo: all
	sqlite3 < sql/demo.sql

test:
	@.ci/install $(BUILD_NEEDS) doctest-dev librapidcheck-dev python3 locales
	cmake -S . -B build --log-level=WARNING -DXLSX_BUILD_TESTS=ON
	cmake --build build --parallel $(JOBS)
	ctest --test-dir build --output-on-failure --parallel $(JOBS)

bench: all
	@.ci/install isal python3 python3-openpyxl libxlsxwriter-dev
	$(PYTHON) -B tests/bench/bench.py build/xlsx.so build/bench

# pip fetches the build back end, unless this Python has it.
package: all
	@.ci/install dpkg-dev file
	@command -v npm >/dev/null || .ci/install npm
	@$(PYTHON) -m pip --version >/dev/null 2>&1 || .ci/install python3-pip
	cmake --build build --target npm_package
	cpack --config build/CPackConfig.cmake
	$(PYTHON) -m pip wheel . --no-deps --wheel-dir build/dist \
	  $$($(PYTHON) -c 'import scikit_build_core' 2>/dev/null && echo --no-build-isolation)

# These need Debian 12, whose source packages are built, and micromamba.
release: build-tools/release
	@.ci/install $(BUILD_NEEDS) ninja-build dpkg-dev icu-devtools python3
	/usr/bin/python3 -B packaging/release/build.py $(TARGETS)
	/usr/bin/python3 -B packaging/release/package.py $(TARGETS)

# The workbooks of tests/sql come from the runner that `make test` builds.
release-test: release test
	tests/release/prepare
	TARGETS='$(TARGETS)' /usr/bin/python3 -B -m unittest discover -v -s tests/release

build-tools/release:
	micromamba create -y -q -p $(CURDIR)/$@ -c conda-forge zig=0.15.2 lld=22 nasm python pip auditwheel patchelf actionlint
