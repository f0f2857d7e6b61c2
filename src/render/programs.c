#include "render/programs.h"

#include "base/containers.h"
#include "gpu/salt.h"

PipelineRequest programs_request(const RenderContext *context, const Techniques *techniques,
                                 PipelineKey key) {
    PipelineRequest request = {key, .layout = key.kind == PIPELINE_LIGHTING ? context->layouts.lighting
                                                                            : context->layouts.objects};
    TECHNIQUES_CALL(techniques, adapt_pipeline, techniques->states[slot], &request);
    request.stages = shader_stages(&context->resources->shaders, &request.key);
    return request;
}

static PipelineRequest *request_all(const RenderContext *context, const Techniques *techniques) {
    uint32_t count = queue_program_count(context->queue);
    PipelineRequest *requests = scope_alloc(context->scope, count, sizeof *requests);
    for (uint32_t i = 0; i < count; i++)
        requests[i] = programs_request(context, techniques, context_program_key(context, i));
    return requests;
}

// A salt that no run has used keeps the driver's caches out of it; a warm cache is then filled on purpose.
static void postpone(Programs *programs) {
    const RenderContext *context = programs->context;
    VkPipelineCache cache = VK_NULL_HANDLE;
    if (context->options->pipeline_cache == PIPELINE_CACHE_WARM)
        SCOPE_CREATE(context->scope, PipelineCache, PIPELINE_CACHE,
                     &(VkPipelineCacheCreateInfo){STYPE(PIPELINE_CACHE_CREATE_INFO)}, &cache);
    // Shaders compare it with a material's number, which is never this large.
    uint32_t salt = (uint32_t)salt_next() | 1U << 31, count = queue_program_count(context->queue);
    programs->is_due = scope_alloc(context->scope, count, sizeof(bool));
    for (uint32_t i = 0; i < count; i++) {
        programs->requests[i].key.salt = salt;
        programs->requests[i].cache = cache;
        programs->is_due[i] = true;
    }
}

Programs programs_create(const RenderContext *context, const Techniques *techniques) {
    Programs programs = {context, techniques, .requests = request_all(context, techniques)};
    if (!context->options->prewarm)
        postpone(&programs);
    pipelines_trim(&context->resources->pipelines, programs.requests, queue_program_count(context->queue));
    techniques->program->compile_all(techniques->states[AXIS_PROGRAM], context, programs.requests,
                                     programs.is_due);
    if (techniques->draw->take_programs)
        techniques->draw->take_programs(techniques->states[AXIS_DRAW], context, techniques->program,
                                        techniques->states[AXIS_PROGRAM]);
    return programs;
}

void programs_compile_due(Programs *programs, uint32_t pose) {
    const RenderContext *context = programs->context;
    const Techniques *techniques = programs->techniques;
    for (uint32_t i = 0; programs->is_due && i < context->queue->count; i++) {
        uint32_t number = key_pipeline(context->queue->draws[i].key);
        if (!programs->is_due[number])
            continue;
        programs->is_due[number] = false;
        techniques->program->compile_one(techniques->states[AXIS_PROGRAM], number);
        context->resources->gpu->alive();
    }
    // Once each phase of a varying count has been drawn, so has every object that ever is.
    programs->phases_seen |= 1U << pose % VARY_PERIOD_FRAMES;
    if (!context->scene->varies || programs->phases_seen == (1U << VARY_PERIOD_FRAMES) - 1)
        programs->is_due = NULL;
}
