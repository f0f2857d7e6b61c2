#include "gpu/pipelines.h"

#include "base/containers.h"
#include "base/embedded.h"
#include "gpu/pipeline_state.h"
#include "platform/host.h"
#include "platform/thread_pool.h"

#include <stdatomic.h>

// What earlier cases may leave behind. A pipeline takes most of a megabyte on some drivers.
enum { MOST_UNUSED = 32 };

struct KeptPipeline {
    PipelineKey key;
    VkPipeline value;
};

struct KeptModule {
    const EmbeddedFile *key;
    VkShaderModule value;
};

void pipelines_finish(Pipelines *pipelines) {
    scope_clear(&pipelines->kept_scope);
    scope_clear(&pipelines->scope);
    hmfree(pipelines->kept);
    hmfree(pipelines->modules);
    hmfree(pipelines->layouts);
}

CaseLayouts pipelines_layouts(Pipelines *pipelines, const Layouts *layouts, LayoutKey key) {
    if (hmgeti(pipelines->layouts, key) < 0) {
        CaseLayouts made = layouts_for_case(&pipelines->scope, layouts, key);
        hmputs(pipelines->layouts, made);
    }
    return hmgets(pipelines->layouts, key);
}

static VkShaderModule module_of(Pipelines *pipelines, const EmbeddedFile *code) {
    VkShaderModule module = hmget(pipelines->modules, code);
    if (!module) {
        VkShaderModuleCreateInfo info = {STYPE(SHADER_MODULE_CREATE_INFO), .codeSize = code->size,
                                         .pCode = (const uint32_t *)code->bytes};
        SCOPE_CREATE(&pipelines->scope, ShaderModule, SHADER_MODULE, &info, &module);
        hmput(pipelines->modules, code, module);
    }
    return module;
}

static PipelineStages stages_of(Pipelines *pipelines, const PipelineKey *key) {
    PipelineStages stages = pipeline_stages(key);
    for (uint32_t i = 0; i < stages.count; i++)
        stages.modules[i] = module_of(pipelines, stages.code[i]);
    return stages;
}

void pipelines_compile(Pipelines *pipelines, const PipelineOrder *order, Scope *owner) {
    PipelineStages stages = stages_of(pipelines, &order->key);
    pipeline_create(owner->device, order, &stages);
    scope_own(owner, VK_OBJECT_TYPE_PIPELINE, order->out);
}

typedef struct {
    const PipelineOrder *order;
    PipelineStages stages;
} Missing;

typedef struct {
    const Device *device;
    const Missing *missing;
    atomic_size_t next;
    void (*alive)(void);
} Compilation;

static void compile_missing(void *context, uint32_t thread) {
    Compilation *job = context;
    for (size_t i; (i = atomic_fetch_add(&job->next, 1)) < arrlenu(job->missing);) {
        pipeline_create(job->device, job->missing[i].order, &job->missing[i].stages);
        if (!thread)
            job->alive();
    }
}

static void forget_if_crowded(Pipelines *pipelines, const PipelineOrder *orders, size_t count) {
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        used += hmgeti(pipelines->kept, orders[i].key) >= 0;
    if (hmlenu(pipelines->kept) <= used + MOST_UNUSED)
        return;
    scope_clear(&pipelines->kept_scope);
    hmfree(pipelines->kept);
}

void pipelines_obtain(Pipelines *pipelines, const PipelineOrder *orders, size_t count, void (*alive)(void)) {
    forget_if_crowded(pipelines, orders, count);
    Missing *missing = NULL;
    for (const PipelineOrder *order = orders; order < orders + count; order++) {
        *order->out = hmget(pipelines->kept, order->key);
        if (!*order->out)
            arrput(missing, ((Missing){order, stages_of(pipelines, &order->key)}));
    }
    if (!missing)
        return;
    ThreadPool *pool = thread_pool_create((uint32_t)MIN(arrlenu(missing), host_usable_cores()), false);
    thread_pool_run(pool, compile_missing, &(Compilation){pipelines->scope.device, missing, 0, alive});
    thread_pool_destroy(pool);
    for (size_t i = 0; i < arrlenu(missing); i++) {
        scope_own(&pipelines->kept_scope, VK_OBJECT_TYPE_PIPELINE, missing[i].order->out);
        hmput(pipelines->kept, missing[i].order->key, *missing[i].order->out);
    }
    arrfree(missing);
}
