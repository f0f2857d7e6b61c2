#include "render/programs.h"

#include "base/containers.h"
#include "base/random.h"
#include "platform/clock.h"

PipelineRequest programs_request(const RenderContext *context, const Techniques *techniques,
                                 PipelineKind kind, const Surface *surface) {
    const Options *options = context->options;
    PipelineRequest request = {
        .key = {kind, surface ? *surface : (Surface){0}, context->layouts.key, options->size,
                .shading = options->shading, .msaa = options->msaa, .resolve = options->resolve,
                .point_lights = options->lights},
        .layout = kind == PIPELINE_LIGHTING ? context->layouts.lighting : context->layouts.objects,
    };
    request.stages = shader_stages(&context->resources->shaders, &request.key);
    TECHNIQUES_CALL(techniques, adapt_pipeline, techniques->states[axis], &request);
    return request;
}

// In the order that draw/queue.h gives.
static PipelineRequest *request_all(const RenderContext *context, const Techniques *techniques) {
    size_t count = queue_program_count(context->queue), surfaces = arrlenu(context->scene->surfaces);
    PipelineRequest *requests = scope_alloc(context->scope, count, sizeof *requests);
    for (size_t i = 0; i < count; i++) {
        const Surface *surface = &context->scene->surfaces[i % surfaces];
        bool has_prepass = context->options->prepass && surface->blend == BLEND_OPAQUE;
        PipelineKind kind = !has_prepass   ? PIPELINE_SURFACE
                            : i < surfaces ? PIPELINE_DEPTH_EQUAL
                                           : PIPELINE_DEPTH_ONLY;
        requests[i] = programs_request(context, techniques, kind, surface);
    }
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
    uint32_t salt = (uint32_t)random_mix(clock_now_ns()) | 1U << 31,
             count = queue_program_count(context->queue);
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
    return programs;
}

void programs_compile_due(Programs *programs, uint64_t frames_submitted) {
    const RenderContext *context = programs->context;
    const Techniques *techniques = programs->techniques;
    for (uint32_t i = 0; programs->is_due && i < context->queue->count; i++) {
        uint32_t number = key_pipeline(context->queue->draws[i].key);
        if (!programs->is_due[number])
            continue;
        programs->is_due[number] = false;
        techniques->program->compile_one(techniques->states[AXIS_PROGRAM], context, programs->requests,
                                         number);
        context->resources->gpu->alive();
    }
    // By then every object that is ever drawn has been.
    if (!context->scene->varies || frames_submitted >= VARY_PERIOD_FRAMES)
        programs->is_due = NULL;
}
