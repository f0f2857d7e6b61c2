# make [BUILD=folder] [SANITIZE=address,undefined|thread] [WERROR=1] [SDL2=0]
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
GLSLANG ?= glslangValidator
# A folder with vulkan/ and volk, in place of the system's. scripts/vulkan-headers makes this one.
VULKAN_HEADERS ?= $(wildcard .vulkan-headers)
# Only SDL2's headers are used here; the library is loaded when a window is asked for.
SDL2 ?= $(shell $(PKG_CONFIG) --exists sdl2 && echo 1)

include mk/system.mk

# Libraries' headers count as system headers, so that our warnings stay on our code.
library_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $(1) 2>/dev/null))

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2 -Wno-format-nonliteral $(SYSTEM_WARNINGS)
SOURCE_FLAGS := -std=c17 -D_POSIX_C_SOURCE=200809L $(SYSTEM_FLAGS) -DVK_NO_PROTOTYPES -Isrc -I$(BUILD) $(VULKAN_HEADERS:%=-isystem %) \
	$(call library_flags,libcjson cglm) $(if $(filter 1,$(SDL2)),-DWITH_SDL2 $(call library_flags,sdl2)) \
	$(MESHOPTIMIZER:%=-DMESHOPTIMIZER_LIBRARY=%)
SANITIZE_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
# Fused multiplies would make a seed's scene differ between processors.
COMPILE = $(CC) $(SOURCE_FLAGS) $(WARNINGS) $(if $(WERROR),-Werror) -ffp-contract=off -fno-math-errno \
	-pthread $(SANITIZE_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(SANITIZE_FLAGS) $(CFLAGS) $(LDFLAGS)
LIBS := $(shell $(PKG_CONFIG) --libs libcjson) -lm $(LDLIBS) $(SYSTEM_LIBS)

SOURCES := $(sort $(filter-out $(wildcard src/platform/*/*.c),$(wildcard src/*/*.c src/*/*/*.c)) \
	$(wildcard $(SYSTEM_FOLDERS:%=src/platform/%/*.c)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
PROGRAM := $(BUILD)/dcbench$(EXE)
MAIN := $(BUILD)/src/cli/main.o
LIBRARY := $(BUILD)/libdcbench.a
COMMANDS := $(patsubst src/cli/%.c,%,$(filter src/cli/command_%,$(SOURCES)))
TECHNIQUES := $(sort $(wildcard src/render/techniques/*.h))
GENERATED_LISTS := $(BUILD)/commands.inc $(BUILD)/techniques.inc

.PHONY: all clean source-flags FORCE
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all
all: $(PROGRAM)

include mk/shaders.mk
EMBEDDED := $(sort $(wildcard assets/atlas.* scenes/*.json scenes/*/*.json)) $(SHADERS)

$(PROGRAM): $(MAIN) $(RESOURCES) $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBS)

$(LIBRARY): $(filter-out $(MAIN),$(OBJECTS))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/flags | $(GENERATED_LISTS)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(if $(filter src/libraries/%,$<),-w -fno-sanitize=undefined) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.o: $(EMBEDDED) $(BUILD)/files $(BUILD)/flags scripts/embed
	@scripts/embed $(BUILD)/ $(EMBEDDED) >$(BUILD)/embedded.c
	@$(COMPILE) -c -o $@ $(BUILD)/embedded.c

# Each of these changes only when its text does, so that what depends on it is rebuilt just then.
remember = @mkdir -p $(@D); printf '$(or $(2),%s)\n' '$(subst ','\'',$(1))' >$@.new; cmp -s $@.new $@ && rm $@.new || mv $@.new $@
$(BUILD)/flags: FORCE
	$(call remember,$(COMPILE) $(LINK))
$(BUILD)/files: FORCE
	$(call remember,$(SOURCES) $(EMBEDDED))
$(BUILD)/commands.inc: FORCE
	$(call remember,$(foreach command,$(COMMANDS),COMMAND($(command))))
INCLUDE := \#include
$(BUILD)/techniques.inc: FORCE
	$(call remember,$(TECHNIQUES:src/%=$(INCLUDE) "%"\n),%b)

# For the linter.
source-flags: $(GENERATED_LISTS)
	@echo $(SOURCE_FLAGS)

clean:
	rm -rf $(BUILD)

include $(filter-out mk/shaders.mk mk/system.mk,$(wildcard mk/*.mk))
-include $(OBJECTS:.o=.d)
