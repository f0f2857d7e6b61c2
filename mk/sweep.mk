# The library that tests/sweep/run preloads. It needs glibc 2.35 or later.
SWEEP_SOURCES := $(wildcard tests/sweep/*.c)
SWEEP_CALLS := $(BUILD)/tests/sweep/calls.inc

.PHONY: sweep-programs
sweep-programs: $(BUILD)/dcbench $(BUILD)/tests/sweep/libsweep.so
source-flags: $(SWEEP_CALLS)

$(BUILD)/tests/sweep/libsweep.so: $(SWEEP_SOURCES) tests/sweep/countdown.h $(SWEEP_CALLS) $(BUILD)/flags
	@echo "CC tests/sweep"
	@$(COMPILE) -fPIC -fvisibility=hidden -shared -Wl,-soname,libvulkan.so.1 $(LDFLAGS) -o $@ $(SWEEP_SOURCES)

# CALL(name, (parameters), (arguments)) for each function of Vulkan that returns a result.
$(SWEEP_CALLS): mk/sweep.mk $(BUILD)/flags
	@mkdir -p $(@D)
	@echo '#include <vulkan/vulkan_core.h>' | $(COMPILE) -E -P - | awk -F'[()]' '/^typedef VkResult \(.*PFN_/ { \
		sub(/.*PFN_/, "", $$2); count = split($$4, parameters, ","); arguments = ""; \
		for (i = 1; i <= count; i++) { sub(/.*[ *]/, "", parameters[i]); arguments = arguments (i > 1 ? ", " : "") parameters[i] } \
		print "CALL(" $$2 ", (" $$4 "), (" arguments "))" }' >$@
