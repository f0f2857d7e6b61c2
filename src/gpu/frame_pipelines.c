// Which pipelines a case needs, and when they are compiled.
#include "base/containers.h"
#include "base/random.h"
#include "gpu/frame.h"
#include "platform/clock.h"

static PipelineOrder order_for(const Renderer *renderer, PipelineKind kind, VkPipeline *out) {
    const Options *options = renderer->options;
    const Targets *targets = &renderer->gpu->targets;
    if (kind >= PIPELINE_CULL)
        return (PipelineOrder){{kind, .layout.constant_bytes = options->constant_bytes},
                               renderer->gpu->layouts.compute_pipeline,
                               .out = out};
    bool lighting = kind == PIPELINE_LIGHTING;
    return (PipelineOrder){
        .key = {kind, .layout = renderer->layouts.key, .shading = options->shading, .msaa = options->msaa,
                .resolve = options->resolve, .point_lights = options->lights, .size = options->size},
        .layout = lighting ? renderer->layouts.lighting : renderer->layouts.objects,
        .pass = lighting && options->shading == SHADING_DEFERRED ? targets->lighting.pass
                                                                 : targets->objects[1][1].pass,
        .out = out,
    };
}

// In the order of the keys' pipeline numbers (draw/queue.h).
static PipelineOrder *order_surfaces(const Renderer *renderer) {
    const Surface *surfaces = renderer->scene->surfaces;
    PipelineOrder *orders = NULL;
    for (int depth_only = 0; depth_only <= renderer->options->prepass; depth_only++)
        for (size_t i = 0; i < arrlenu(surfaces); i++) {
            bool has_prepass = renderer->options->prepass && surfaces[i].blend == BLEND_OPAQUE;
            PipelineKind kind = !has_prepass ? PIPELINE_SURFACE
                                : depth_only ? PIPELINE_DEPTH_ONLY
                                             : PIPELINE_DEPTH_EQUAL;
            PipelineOrder order = order_for(renderer, kind, &renderer->pipelines[arrlenu(orders)]);
            order.key.surface = surfaces[i];
            arrput(orders, order);
        }
    return orders;
}

// A salt that no run has used keeps the driver's caches out of it; a warm cache is then filled on purpose.
static void postpone(Renderer *renderer, PipelineOrder *orders) {
    VkPipelineCache cache = VK_NULL_HANDLE;
    if (renderer->options->pipeline_cache == PIPELINE_CACHE_WARM)
        SCOPE_CREATE(&renderer->scope, PipelineCache, PIPELINE_CACHE,
                     &(VkPipelineCacheCreateInfo){STYPE(PIPELINE_CACHE_CREATE_INFO)}, &cache);
    // Shaders compare it with a material's number, which is never this large.
    uint32_t salt = (uint32_t)random_mix(clock_now_ns()) | 1U << 31;
    Scope earlier_run = {.device = renderer->scope.device};
    for (size_t i = 0; i < arrlenu(orders); i++) {
        orders[i].key.salt = salt;
        orders[i].cache = cache;
        if (cache) {
            pipelines_compile(&renderer->gpu->pipelines, &orders[i], &earlier_run);
            *orders[i].out = VK_NULL_HANDLE;
            renderer->gpu->alive();
        }
    }
    scope_clear(&earlier_run);
    renderer->postponed = orders;
}

void frame_pipelines_create(Renderer *renderer, View view) {
    const Options *options = renderer->options;
    renderer->pipelines = memory_alloc(2 * arrlenu(renderer->scene->surfaces), sizeof(VkPipeline));
    PipelineOrder *orders = order_surfaces(renderer);
    if (!options->prewarm) {
        postpone(renderer, orders);
        orders = NULL;
    }
    if (options->backdrop && view == VIEW_SCENE)
        arrput(orders, order_for(renderer, PIPELINE_BACKDROP, &renderer->backdrop));
    if (options->shading != SHADING_FORWARD)
        arrput(orders, order_for(renderer, PIPELINE_LIGHTING, &renderer->lighting));
    if (options->method == METHOD_GPU) {
        arrput(orders, order_for(renderer, PIPELINE_CULL, &renderer->cull));
        arrput(orders, order_for(renderer, PIPELINE_EMIT, &renderer->emit));
    }
    pipelines_obtain(&renderer->gpu->pipelines, orders, arrlenu(orders), renderer->gpu->alive);
    arrfree(orders);
}

void frame_pipelines_compile_postponed(Renderer *renderer) {
    for (uint32_t i = 0; i < renderer->queue.count; i++) {
        const PipelineOrder *order = &renderer->postponed[key_pipeline(renderer->queue.draws[i].key)];
        if (!*order->out) {
            pipelines_compile(&renderer->gpu->pipelines, order, &renderer->scope);
            renderer->gpu->alive();
        }
    }
    // By then every object that is ever drawn has been.
    if (!renderer->scene->varies || renderer->submitted >= VARY_PERIOD_FRAMES)
        arrfree(renderer->postponed);
}
