// The shaders that were built into the program.
#pragma once

#include "base/embedded.h"
#include "gpu/scope.h"

typedef struct ShaderModule ShaderModule;

// Each is made once, and lasts as long as the device.
typedef struct {
    Scope scope;
    ShaderModule *made; // A hash map.
} ShaderModules;

typedef struct {
    VkShaderStageFlagBits stage;
    const EmbeddedFile *code;
    VkShaderModule module;
} ShaderStage;

// In the order that they run.
void shader_modules_finish(ShaderModules *modules);
// `name` is as in mk/shaders.mk: "surface+PUSH.vert".
ShaderStage shader_stage(ShaderModules *modules, VkShaderStageFlagBits stage, const char *name);
