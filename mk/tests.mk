# Each file in tests/unit is a cmocka program; tests/layer is a Vulkan layer that injects faults.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))

.PHONY: test test-programs
.SECONDARY: $(UNIT_TESTS:=.o)

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LIBS) -lcmocka

test-programs: $(BUILD)/dcbench $(UNIT_TESTS)

test: test-programs
	@$(MAKE) BUILD=$(BUILD)/asan SANITIZE=address,undefined test-programs
	@MAKEFLAGS= tests/run $(BUILD) $(BUILD)/asan

-include $(UNIT_TESTS:=.d)
