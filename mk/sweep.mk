# The library that tests/sweep/run preloads. It needs glibc 2.35 or later.
SWEEP_SOURCES := $(wildcard tests/sweep/*.c)

.PHONY: sweep-programs
sweep-programs: $(BUILD)/dcbench $(BUILD)/tests/sweep/libsweep.so

$(BUILD)/tests/sweep/libsweep.so: $(SWEEP_SOURCES) tests/sweep/countdown.h $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC tests/sweep"
	@$(COMPILE) -fPIC -fvisibility=hidden -shared -Wl,-soname,libvulkan.so.1 $(LDFLAGS) -o $@ $(SWEEP_SOURCES)
