# `make` builds build/pgverdict and installs nothing. See README.md for the other targets.

VERSION = 2.0.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wno-format-nonliteral -Wno-missing-field-initializers
PACKAGES = glib-2.0 sqlite3 gsl jansson libarchive zlib libxxhash libpcre2-8 yaml-0.1 libpq gmime-3.0
JOBS := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

# Homebrew keeps some libraries out of the default search paths.
ifneq ($(shell command -v brew),)
BREW := $(shell brew --prefix)
PKG_CONFIG_PATH := $(PKG_CONFIG_PATH):$(BREW)/opt/libarchive/lib/pkgconfig:$(BREW)/opt/libpq/lib/pkgconfig
override CPPFLAGS += -isystem $(BREW)/include
override LDFLAGS += -L$(BREW)/lib
endif
PKG_CONFIG = PKG_CONFIG_PATH='$(PKG_CONFIG_PATH)' pkg-config
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) -lcsv -lm
COMPILE = -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 \
	-DPGVERDICT_VERSION='"$(VERSION)"' -Isrc -I. $(PACKAGE_CFLAGS) $(CPPFLAGS) $(WARNINGS)

SOURCES := $(sort $(shell find src importers reports -name '*.c'))
EMBEDDED = $(sort $(wildcard schema/*.sql schema/*/*.sql workloads/*.yaml \
	workloads/*/*.sql workloads/*/*/*.sql workloads/*/*/*.yaml \
	reports/*/*.sh reports/*/*.js reports/*/*.css src/build/*.sh))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o
LIBRARY = $(BUILD)/libpgverdict.a
PROGRAM = $(BUILD)/pgverdict

TEST_SUPPORT = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))
SERVER_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/server/test_*.c))
BENCH_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))
C_FILES = $(SOURCES) $(wildcard tests/*.c tests/*/*.c)
HEADERS := $(sort $(shell find src importers reports tests -name '*.h'))
SHELL_FILES = .ci/run $(wildcard reports/*/*.sh src/build/*.sh scripts/*.sh packaging/*.sh tests/*.sh tests/*/*.sh tests/*/*/*.sh sample-data/*.sh)
SUBMAKE = $(MAKE) --no-print-directory -j$(JOBS)

.PHONY: all demo test test-programs test-sanitized test-threads test-slurm bench lint format clean
.PHONY: sanitized-programs threaded-programs
.PHONY: test-no-server test-browser lint-script install uninstall dist deb test-packages compile_commands.json
.SECONDARY:
.DELETE_ON_ERROR:

MANUALS = $(BUILD)/pgverdict.1 $(BUILD)/pgverdict.bash $(BUILD)/pgverdict.zsh

all: $(PROGRAM) $(MANUALS)

$(BUILD)/write-manual: $(BUILD)/src/manual/main.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(MANUALS): $(BUILD)/pgverdict.%: $(BUILD)/write-manual
	@$< $* >$@

$(PROGRAM): $(BUILD)/src/cli/main.o $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(LIBRARY): $(filter-out %/main.o,$(OBJECTS))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c Makefile | $(BUILD)/.libraries-found
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(COMPILE) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/embedded_files.o: $(EMBEDDED) scripts/embed.sh | $(BUILD)/.libraries-found
	@sh scripts/embed.sh $(EMBEDDED) >$(BUILD)/embedded_files.c
	@$(CC) $(COMPILE) $(CFLAGS) -c -o $@ $(BUILD)/embedded_files.c

$(BUILD)/.libraries-found:
	@sh scripts/packages.sh --check build
	@mkdir -p $(@D) && touch $@

# A test's own code is mostly calls, so optimising it would take longer than running it.
$(TESTS:=.o) $(SERVER_TESTS:=.o): override CFLAGS += -O0

$(BUILD)/tests/%: $(BUILD)/tests/%.o $(TEST_SUPPORT) $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

# Each has a main() of its own, so it takes only the simulations from the tests' support.
$(BENCH_PROGRAMS): %: %.o $(filter %/simulation.o %/nights.o %/bisections.o %/odd_runs.o,$(TEST_SUPPORT)) $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

# These build in a second make, which sees the packages that were just installed.
demo:
	@sh scripts/packages.sh build run
	@$(SUBMAKE) all
	@sh sample-data/demo.sh $(PROGRAM) $(BUILD)/demo

# ONLY=/gates picks the tests of one file, and ONLY=/gates/NAME one test, as a failure names it.
ONLY_PROGRAMS = $(if $(ONLY),%/test_$(firstword $(subst /, ,$(ONLY))),%)
# The long tests, those with servers, go first, so that none is left to run alone at the end.
test: CHOSEN_TESTS = $(filter $(ONLY_PROGRAMS),$(SERVER_TESTS) $(TESTS))
test-no-server: CHOSEN_TESTS = $(filter $(ONLY_PROGRAMS),$(TESTS))
test test-no-server:
	@sh scripts/packages.sh build run test
	@$(SUBMAKE) all $(CHOSEN_TESTS)
	@TEST_ONLY='$(ONLY)' sh tests/run.sh $(PROGRAM) $(CHOSEN_TESTS)

test-programs: all $(TESTS) $(SERVER_TESTS)

test-slurm:
	@sh scripts/packages.sh build run test slurm
	@$(SUBMAKE) all $(BUILD)/tests/slurm/test_slurm
	@TEST_JOBS=1 sh tests/slurm/with_slurm.sh sh tests/run.sh $(PROGRAM) $(BUILD)/tests/slurm/test_slurm

BROWSER_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/browser/test_*.c))
test-browser:
	@sh scripts/packages.sh build run test browser
	@$(SUBMAKE) all $(BROWSER_TESTS)
	@TEST_ONLY='$(ONLY)' sh tests/run.sh $(PROGRAM) $(BROWSER_TESTS)

$(BROWSER_TESTS): %: %.o $(BUILD)/tests/browser/browser.o $(TEST_SUPPORT) $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

SANITIZED = $(BUILD)/sanitized
sanitized-programs:
	@$(SUBMAKE) test-programs BUILD=$(SANITIZED) \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'
test-sanitized: sanitized-programs
	@G_SLICE=always-malloc sh tests/run.sh $(SANITIZED)/pgverdict \
		$(patsubst $(BUILD)/%,$(SANITIZED)/%,$(SERVER_TESTS) $(TESTS))

# Only pgverdict is instrumented, and the probe that shows that a race would be reported.
THREADED = $(BUILD)/threaded
THREAD_TESTS = $(BUILD)/tests/threads/test_sanitizer \
	$(filter %_threads %_parallel %_true_runs %_turns %_shipped,$(TESTS) $(SERVER_TESTS))
WRAPPED = ${shell sed -n 's/^WRAP([a-z]*, \([a-z_]*\),.*/-Wl,--wrap=\1/p' tests/threads/annotations.c}
threaded-programs:
	@$(SUBMAKE) $(THREADED)/annotated/pgverdict $(THREADED)/annotated/race BUILD=$(THREADED) \
		CFLAGS='-Og -g1 -fsanitize=thread'
test-threads: threaded-programs
	@$(SUBMAKE) $(THREAD_TESTS)
	@G_SLICE=always-malloc TSAN_OPTIONS='halt_on_error=1' \
		sh tests/run.sh $(THREADED)/annotated/pgverdict $(THREAD_TESTS)

$(BUILD)/annotated/pgverdict: $(BUILD)/src/cli/main.o
$(BUILD)/annotated/race: $(BUILD)/tests/threads/race.o
$(BUILD)/annotated/pgverdict $(BUILD)/annotated/race: $(BUILD)/tests/threads/annotations.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(WRAPPED) -o $@ $(filter %.o,$^) $(LIBRARY) $(LIBS)

.PHONY: fuzz
FUZZ = $(BUILD)/fuzz
FUZZ_CC ?= clang
FUZZ_SECONDS ?= 120
fuzz:
	@sh scripts/packages.sh build fuzz
	@$(SUBMAKE) $(FUZZ)/fuzzer BUILD=$(FUZZ) CC='$(FUZZ_CC)' \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
	@sh tests/fuzz/run.sh $(FUZZ)/fuzzer $(FUZZ_SECONDS) $(FUZZ_TARGETS)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzzer.o $(BUILD)/tests/fuzz/targets.o $(LIBRARY)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/tests/test_fuzzed: $(BUILD)/tests/test_fuzzed.o $(BUILD)/tests/fuzz/targets.o $(TEST_SUPPORT) $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

bench:
	@$(SUBMAKE) all $(BENCH_PROGRAMS)
	@sh tests/bench.sh $(PROGRAM) $(BENCHMARKS)

.PHONY: workload-coverage
WORKLOADS ?= $(wildcard workloads/library/*/*.sql workloads/library/*/*.yaml)
workload-coverage: $(if $(filter %.yaml,$(wildcard $(WORKLOADS))),$(PROGRAM))
	$(if $(POSTGRES_BUILD),,$(error Name a gcov build of PostgreSQL with POSTGRES_BUILD=TREE))
	@mkdir -p $(BUILD)
	@sh scripts/workload_coverage.sh '$(POSTGRES_BUILD)' $(PROGRAM) $(BUILD)/workload-coverage.txt \
		$(WORKLOADS)

# Only Debian's own Node.js looks in /usr/share/nodejs by itself, where eslint's modules are.
PAGE_SCRIPTS = $(wildcard reports/*/*.js)
lint-script:
	@NODE_PATH=/usr/share/nodejs eslint --format unix $(PAGE_SCRIPTS)
	@tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2020 $(PAGE_SCRIPTS)

lint: lint-script
	@clang-format --dry-run --Werror $(C_FILES) $(HEADERS)
	@shellcheck $(SHELL_FILES)
	@sh scripts/check_layers.sh
	@$(SUBMAKE) $(C_FILES:%=$(BUILD)/lint/%.ok)

$(BUILD)/lint/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	@echo "  LINT  $<"
	@$(CC) $(COMPILE) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(COMPILE) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

compile_commands.json:
	@sh scripts/compile_commands.sh '$(C_FILES)' $(CC) $(COMPILE) $(CFLAGS) >$@

format:
	@clang-format -i $(C_FILES) $(HEADERS)

ROOT = $(DESTDIR)$(PREFIX)
DOC_FOLDERS = docs docs/start docs/how-to docs/reference docs/method

install: all
	install -d "$(ROOT)/bin" "$(ROOT)/share/man/man1" "$(ROOT)/share/doc/pgverdict" \
		"$(ROOT)/share/bash-completion/completions" "$(ROOT)/share/zsh/site-functions"
	install -m 755 $(PROGRAM) "$(ROOT)/bin/pgverdict"
	install -m 644 $(BUILD)/pgverdict.1 "$(ROOT)/share/man/man1/pgverdict.1"
	install -m 644 $(BUILD)/pgverdict.bash "$(ROOT)/share/bash-completion/completions/pgverdict"
	install -m 644 $(BUILD)/pgverdict.zsh "$(ROOT)/share/zsh/site-functions/_pgverdict"
	install -m 644 README.md CHANGELOG.md "$(ROOT)/share/doc/pgverdict"
	for folder in $(DOC_FOLDERS); do \
		install -d "$(ROOT)/share/doc/pgverdict/$$folder" && \
		install -m 644 $$folder/*.* "$(ROOT)/share/doc/pgverdict/$$folder" || exit 1; \
	done

uninstall:
	rm -f "$(ROOT)/bin/pgverdict" "$(ROOT)/share/man/man1/pgverdict.1" \
		"$(ROOT)/share/bash-completion/completions/pgverdict" \
		"$(ROOT)/share/zsh/site-functions/_pgverdict"
	rm -rf "$(ROOT)/share/doc/pgverdict"

RELEASE = pgverdict-$(VERSION)
dist:
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/$(RELEASE)
	@cp -Rp Makefile README.md CHANGELOG.md COPYING .ci .clang-format .clang-tidy .eslintrc.json docs importers packaging \
		reports sample-data schema scripts src tests workloads $(BUILD)/dist/$(RELEASE)
	tar -czf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD)/dist $(RELEASE)

deb: dist
	@sh scripts/packages.sh build deb
	@sh packaging/deb.sh $(BUILD)/dist/$(RELEASE) $(VERSION)
	@cp $(BUILD)/dist/pgverdict_*.deb $(BUILD) && ls $(BUILD)/pgverdict_$(VERSION)*.deb

test-packages: deb
	@sh scripts/packages.sh build run clang
	@$(SUBMAKE) all
	@sh tests/packages.sh $(BUILD) $(VERSION)

clean:
	rm -rf $(BUILD)

-include $(C_FILES:%.c=$(BUILD)/%.d) $(C_FILES:%=$(BUILD)/lint/%.ok.d)
