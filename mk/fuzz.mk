# make fuzz [FUZZERS='scene value'] [FUZZ_SECONDS=600] runs the libFuzzer targets in tests/fuzz, with clang.
# Each starts from the fixtures and tests/fuzz/seeds/NAME, and keeps its corpus and findings under $(FUZZ_BUILD).
FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 60
FUZZ_BUILD := $(BUILD)/fuzz

.PHONY: fuzz fuzzers
.SECONDARY: $(FUZZERS:%=$(BUILD)/tests/fuzz/%.o)

$(FUZZERS:%=$(BUILD)/tests/fuzz/%): %: %.o $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

fuzzers:
	$(MAKE) CC=clang BUILD=$(FUZZ_BUILD) SANITIZE=address,undefined,float-cast-overflow,fuzzer-no-link \
		$(FUZZERS:%=$(FUZZ_BUILD)/tests/fuzz/%)

fuzz: $(FUZZERS:%=fuzz-%)

fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	$(FUZZ_BUILD)/tests/fuzz/$* -max_total_time=$(FUZZ_SECONDS) -max_len=65536 -timeout=20 -verbosity=0 \
		-print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/corpus/$* \
		$(wildcard tests/fuzz/seeds/$*) tests/fixtures $(if $(filter scene,$*),scenes)

-include $(FUZZERS:%=$(BUILD)/tests/fuzz/%.d)
