#include "render/pipelines.h"

#include "base/containers.h"
#include "render/compile_jobs.h"

// What earlier cases may leave behind. A pipeline takes most of a megabyte on some drivers.
enum { MOST_UNUSED = 32 };

struct KeptPipeline {
    PipelineKey key;
    VkPipeline value;
};

void pipelines_finish(Pipelines *pipelines) {
    scope_clear(&pipelines->scope);
    hmfree(pipelines->kept);
}

void pipelines_trim(Pipelines *pipelines, const PipelineRequest *requests, size_t count) {
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        used += hmgeti(pipelines->kept, requests[i].key) >= 0;
    if (hmlenu(pipelines->kept) > used + MOST_UNUSED)
        pipelines_finish(pipelines);
}

typedef struct {
    const Device *device;
    const PipelineRequest *request;
    VkPipeline *out;
} MissingPipeline;

static void compile_missing(void *list, size_t number) {
    const MissingPipeline *missing = (const MissingPipeline *)list + number;
    *missing->out = pipeline_create(missing->device, missing->request);
}

void pipelines_obtain(Pipelines *pipelines, const PipelineRequest *requests, size_t count, VkPipeline *out) {
    MissingPipeline *missing = NULL;
    for (size_t i = 0; i < count; i++) {
        out[i] = hmget(pipelines->kept, requests[i].key);
        if (!out[i])
            arrput(missing, ((MissingPipeline){pipelines->scope.device, &requests[i], &out[i]}));
    }
    compile_jobs_run(compile_missing, missing, arrlenu(missing), pipelines->alive);
    for (size_t i = 0; i < arrlenu(missing); i++) {
        scope_own(&pipelines->scope, VK_OBJECT_TYPE_PIPELINE, missing[i].out);
        hmput(pipelines->kept, missing[i].request->key, *missing[i].out);
    }
    arrfree(missing);
}
