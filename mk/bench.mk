# What scripts/bench runs.
BENCH_SOURCES := $(wildcard tests/bench/*.c)

.PHONY: bench-programs
.SECONDARY: $(BENCH_SOURCES:%.c=$(BUILD)/%.o)
bench-programs: $(BUILD)/dcbench $(BENCH_SOURCES:tests/bench/%.c=$(BUILD)/bench-%)

$(BUILD)/bench-%: $(BUILD)/tests/bench/%.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LIBS)

-include $(BENCH_SOURCES:%.c=$(BUILD)/%.d)
