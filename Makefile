# A front for CMake that also fetches what it needs; see scripts/with-deps.
RUN := scripts/with-deps

.PHONY: all configure demo gallery test test-sanitize test-tsan test-none test-conformance fuzz bench lint clean
.NOTPARALLEL:

all: configure
	@$(RUN) cmake --build --preset release

configure:
	@$(RUN) cmake --preset release --log-level=WARNING

demo: configure
	@$(RUN) cmake --build --preset release --target example-viewer
	@$(RUN) build/examples/viewer --headless --size 1280x720 --out build/demo.png $(if $(MODEL),"$$MODEL")

gallery: configure
	@$(RUN) cmake --build --preset release --target gallery

test: all
	@$(RUN) build/grebe info
	@$(RUN) ctest --preset release

test-sanitize test-tsan test-none: test-%:
	@$(RUN) cmake --preset $* --log-level=WARNING
	@$(RUN) cmake --build --preset $*
	@$(RUN) ctest --preset $*

# Seconds for each target. FUZZ_TARGETS chooses among spirv, schema and wgsl.
FUZZ_SECONDS ?= 8

fuzz:
	@$(RUN) cmake --preset fuzz --log-level=WARNING
	@$(RUN) cmake --build --preset fuzz
	@$(RUN) tests/fuzz/run.py $(FUZZ_SECONDS) $(FUZZ_TARGETS)

test-conformance: configure
	@$(RUN) cmake --build --preset release --target test-conformance-runner
	@$(RUN) tests/conformance/run build/tests/test-conformance-runner $(ARGS)

bench: all
	@$(RUN) build/grebe-bench

lint: all
	@scripts/lint

clean:
	rm -rf build
