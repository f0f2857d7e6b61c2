# Each file in tests/unit is a cmocka program; tests/layer is a Vulkan layer that injects faults.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c $(SYSTEM_FOLDERS:%=tests/unit/%/*.c)))

.PHONY: test test-programs
.SECONDARY: $(UNIT_TESTS:=.o)

$(UNIT_TESTS:=$(EXE)): %$(EXE): %.o $(RESOURCES) $(LIBRARY)
	@$(LINK) -o $@ $^ -lcmocka $(LIBS)

test-programs: $(PROGRAM) $(UNIT_TESTS:=$(EXE))

test: test-programs
	@MAKEFLAGS= tests/run $(BUILD)

-include $(UNIT_TESTS:=.d)
