# What scripts/bench runs.
.PHONY: bench-programs
bench-programs: $(BUILD)/dcbench $(BUILD)/bench-sort

$(BUILD)/bench-sort: $(BUILD)/tests/bench/sort.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LIBS)
