# What scripts/bench runs.
BENCH_SOURCES := $(wildcard tests/bench/*.c)
BARE_SOURCES := $(wildcard tests/bench/bare/*.c)
BARE_SHADERS := $(BUILD)/tests/bench/bare/quad.vert.inc $(BUILD)/tests/bench/bare/quad.frag.inc

.PHONY: bench-programs
.SECONDARY: $(BENCH_SOURCES:%.c=$(BUILD)/%.o)
bench-programs: $(PROGRAM) $(BENCH_SOURCES:tests/bench/%.c=$(BUILD)/bench-%) $(BUILD)/bench-bare$(EXE)

$(BUILD)/bench-%: $(BUILD)/tests/bench/%.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LIBS)

# The bare loop links nothing of dcbench's.
$(BUILD)/bench-bare$(EXE): $(BARE_SOURCES:%.c=$(BUILD)/%.o)
	@$(LINK) -o $@ $^ -lm $(SYSTEM_LIBS)

source-flags $(BUILD)/tests/bench/bare/stage.o: $(BARE_SHADERS)
$(BARE_SHADERS): $(BUILD)/%.inc: %
	@mkdir -p $(@D)
	@$(GLSLANG) --quiet -V -x -o $@ $<

-include $(BENCH_SOURCES:%.c=$(BUILD)/%.d) $(BARE_SOURCES:%.c=$(BUILD)/%.d)
