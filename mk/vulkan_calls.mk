# CALL(name, (parameters), (arguments)) for each function of Vulkan that returns a result, and VOID_CALL for each that
# returns nothing. The tests wrap functions with these.
VULKAN_CALLS := $(BUILD)/tests/vulkan_calls.inc

source-flags $(BUILD)/tests/sweep/libsweep.so $(BUILD)/tests/layer/libdcbench_test_layer$(DLL): $(VULKAN_CALLS)

$(VULKAN_CALLS): mk/vulkan_calls.mk $(BUILD)/flags
	@mkdir -p $(@D)
	@echo '#include <vulkan/vulkan_core.h>' | $(COMPILE) -E -P - | awk -F'[()]' '/^typedef (VkResult|void) \(.*PFN_.*\([^v]/ { \
		sub(/.*PFN_/, "", $$2); count = split($$4, parameters, ","); arguments = ""; \
		for (i = 1; i <= count; i++) { gsub(/.*[ *]|\[.*/, "", parameters[i]); arguments = arguments (i > 1 ? ", " : "") parameters[i] } \
		print ($$1 ~ /void/ ? "VOID_" : "") "CALL(" $$2 ", (" $$4 "), (" arguments "))" }' >$@
