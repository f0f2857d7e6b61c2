#include "render/screen_draws.h"

#include "render/programs.h"

static VkPipeline obtain_pipeline(const RenderContext *context, const Techniques *techniques,
                                  PipelineKind kind) {
    PipelineRequest request =
        programs_request(context, techniques, context_pipeline_key(context, kind, NULL));
    VkPipeline pipeline;
    pipelines_obtain(&context->resources->pipelines, &request, 1, &pipeline);
    return pipeline;
}

static VkDescriptorSet describe_gbuffer(const RenderContext *context, VkImageLayout image_layout) {
    const SetLayout *layout = &context->layouts.gbuffer;
    VkDescriptorSet set;
    descriptors_allocate(context->scope, layout, 1, &set);
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        VkDescriptorImageInfo image = {.imageView = context->resources->targets.images[IMAGE_ALBEDO + i].view,
                                       .imageLayout = image_layout};
        descriptors_write_images(context->device, set, layout, i, &image);
    }
    return set;
}

ScreenDraws screen_draws_create(const RenderContext *context, const Techniques *techniques) {
    ScreenDraws screen = {0};
    if (context->options->backdrop && context->layouts.key.view == VIEW_SCENE)
        screen.backdrop = obtain_pipeline(context, techniques, PIPELINE_BACKDROP);
    if (context->options->shading != SHADING_FORWARD) {
        screen.lighting = obtain_pipeline(context, techniques, PIPELINE_LIGHTING);
        screen.gbuffer = describe_gbuffer(context, techniques->pass->gbuffer_layout(context->options));
    }
    return screen;
}

static void cover_screen(Recorder *recorder, VkPipeline pipeline) {
    vkCmdBindPipeline(recorder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdDraw(recorder->commands, 3, 1, 0, 0);
    recorder->counts[COUNT_PIPELINE_BINDS]++;
    recorder->counts[COUNT_DRAW_CALLS]++;
    recorder->counts[COUNT_BLEND_CHANGES] += (recorder->bound & KEY_BLEND) != 0;
    recorder->counts[COUNT_DEPTH_CHANGES] += (recorder->bound & KEY_DEPTH) != 0;
    recorder->bound = SCREEN_BOUND;
}

void screen_draw_backdrop(const ScreenDraws *screen, Recorder *recorder) {
    cover_screen(recorder, screen->backdrop);
}

void screen_draw_lighting(const ScreenDraws *screen, Recorder *recorder) {
    recorder_bind_frame_sets(recorder, recorder->context->layouts.lighting, screen->gbuffer);
    cover_screen(recorder, screen->lighting);
}
