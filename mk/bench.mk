# What scripts/bench runs.
BENCH_SOURCES := $(wildcard tests/bench/*.c)

.PHONY: bench-programs
.SECONDARY: $(BENCH_SOURCES:%.c=$(BUILD)/%.o)
bench-programs: $(PROGRAM) $(BENCH_SOURCES:tests/bench/%.c=$(BUILD)/bench-%$(EXE))

$(BUILD)/bench-%$(EXE): $(BUILD)/tests/bench/%.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LIBS)

-include $(BENCH_SOURCES:%.c=$(BUILD)/%.d)
