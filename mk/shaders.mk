# NAME+A+B.STAGE.spv is src/shaders/NAME.STAGE compiled with A and B defined. Variants exist only for what a
# specialisation constant cannot switch: interfaces, and capabilities that a device may lack.
with_and_without = $(foreach name,$(1),$(name) $(name)+$(2))
SURFACES := $(call with_and_without,surface surface+HALF surface+GBUFFER,BINDLESS)
SURFACES := $(call with_and_without,$(SURFACES),DEPTH)
CONSTANTS := UNIFORM PUSH ADDRESS INDEXED
VERTICES := $(foreach path,surface surface+FETCHES,$(addprefix $(path)+,$(CONSTANTS) INDEXED+MULTI))
# What a call's shader reads, and how many.
CALL_FRAGMENTS := TARGETS $(addprefix PUSHED+X,1 4 8) $(addprefix UNIFORM+X,1 8 12) $(addprefix STORAGE+X,1 4 8) \
	INPUT+X1 INPUT+X4 $(foreach type,SAMPLER COMBINED SAMPLED IMAGE TEXELS STORAGE_TEXELS,$(type)+X1 $(type)+X16)

SHADERS := $(patsubst %,$(BUILD)/shaders/%.spv, \
	$(SURFACES:=.frag) $(VERTICES:=.vert) $(CONSTANTS:%=surface+%.mesh) surface.tesc surface.tese \
	shadow.frag view.frag view+ORDER.frag screen.vert backdrop.frag backdrop+GBUFFER.frag light.frag light+SUBPASS.frag \
	light+SUBPASS+LOCAL_READ.frag cull.comp emit.comp sequences.comp \
	call.vert call+WIDE.vert call.mesh call.comp call.frag $(CALL_FRAGMENTS:%=call+%.frag))

shader_words = $(subst +, ,$(basename $*))
$(BUILD)/shaders/%.spv: $(wildcard src/shaders/*)
	@mkdir -p $(@D)
	@echo "GLSL $*"
	@$(GLSLANG) --quiet --target-env vulkan$(if $(filter %.mesh,$*),1.2,1.1) $(addprefix -D,$(wordlist 2,9,$(shader_words))) \
		-o $@ src/shaders/$(firstword $(shader_words))$(suffix $*)
