# The Vulkan layer that injects faults and counts calls; tests/layer/layer.h lists its variables.
LAYER_SOURCES := $(wildcard tests/layer/*.c)
LAYER := $(BUILD)/tests/layer/libdcbench_test_layer$(DLL) $(BUILD)/tests/layer/manifest.json

.PHONY: layer
layer test-programs: $(LAYER)

# Never sanitized: its crashes must be real ones.
$(BUILD)/tests/layer/libdcbench_test_layer$(DLL): $(LAYER_SOURCES) tests/layer/layer.h $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC tests/layer"
	@$(filter-out $(SANITIZE_FLAGS),$(COMPILE)) -fPIC -fvisibility=hidden -shared $(LDFLAGS) -o $@ $(LAYER_SOURCES) $(if $(EXE),-static)

$(BUILD)/tests/layer/manifest.json: tests/layer/manifest.json
	@mkdir -p $(@D)
	@sed '$(if $(EXE),s|"\./|".\\\\|;) s/\.so"/$(DLL)"/' $< >$@
