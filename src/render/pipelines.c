#include "render/pipelines.h"

#include "base/containers.h"
#include "platform/jobs.h"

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
    PipelineKey key;
    const Device *device;
    const PipelineRequest *request;
    VkPipeline pipeline;
} MissingPipeline;

static void compile_missing(void *list, size_t number) {
    MissingPipeline *missing = (MissingPipeline *)list + number;
    missing->pipeline = pipeline_create(missing->device, missing->request);
}

void pipelines_obtain(Pipelines *pipelines, const PipelineRequest *requests, size_t count, VkPipeline *out) {
    MissingPipeline *missing = NULL; // A hash map, since two requests may be alike.
    for (size_t i = 0; i < count; i++) {
        MissingPipeline wanted = {requests[i].key, pipelines->scope.device, .request = &requests[i]};
        if (hmgeti(pipelines->kept, wanted.key) < 0)
            hmputs(missing, wanted);
    }
    jobs_run(compile_missing, missing, hmlenu(missing), pipelines->alive);
    for (size_t i = 0; i < hmlenu(missing); i++) {
        scope_own(&pipelines->scope, VK_OBJECT_TYPE_PIPELINE, &missing[i].pipeline);
        hmput(pipelines->kept, missing[i].key, missing[i].pipeline);
    }
    hmfree(missing);
    for (size_t i = 0; i < count; i++)
        out[i] = hmget(pipelines->kept, requests[i].key);
}
