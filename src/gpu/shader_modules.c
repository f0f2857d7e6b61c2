#include "gpu/shader_modules.h"

#include "base/containers.h"

#include <stdio.h>

enum { PATH_SIZE = 80 };

struct ShaderModule {
    const EmbeddedFile *key;
    VkShaderModule value;
};

void shader_modules_finish(ShaderModules *modules) {
    scope_clear(&modules->scope);
    hmfree(modules->made);
}

ShaderStage shader_stage(ShaderModules *modules, VkShaderStageFlagBits stage, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "shaders/%s.spv", name);
    const EmbeddedFile *code = embedded_find(path);
    if (!code)
        fatal("%s was not built", path);
    VkShaderModule module = hmget(modules->made, code);
    if (!module) {
        VkShaderModuleCreateInfo info = {STYPE(SHADER_MODULE_CREATE_INFO), .codeSize = code->size,
                                         .pCode = (const uint32_t *)code->bytes};
        SCOPE_CREATE(&modules->scope, ShaderModule, SHADER_MODULE, &info, &module);
        hmput(modules->made, code, module);
    }
    return (ShaderStage){stage, code, module};
}
