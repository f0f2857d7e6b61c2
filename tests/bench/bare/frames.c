// Usage: bench-bare DRAWS ring|push|static RING_STRIDE same|material|shader|instanced...
// A stride of 0 is the least that the device allows. Each pattern gets a line of three medians, in
// microseconds: recording in a running loop, that loop's frame, and recording again and again without
// submitting.
#include "bare.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_SAMPLES = 8192, FEWEST_SAMPLES = 5, QUAD_INDICES = 6 };
static const double WARM_UP_US = 1e5, MEASURING_US = 2e5;

typedef enum { PATTERN_SAME, PATTERN_MATERIAL, PATTERN_SHADER, PATTERN_INSTANCED } Pattern;

typedef struct {
    float columns[4][4];
} Matrix;

typedef struct {
    float corners[4][2];
    uint16_t indices[QUAD_INDICES];
} Quad;

typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkQueryPool timestamps;
    Buffer constants;
    VkDescriptorSet set;
} Frame;

static Gpu gpu;
static Stage stage;
static Buffer quad;
static Frame frames[FRAMES_IN_FLIGHT];
static Matrix *objects;
static uint32_t draws, ring_stride;
static Constants constants;

static double now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

// A grid of quads that covers 81% of the picture.
static void create_objects(void) {
    quad = gpu_buffer(&gpu, sizeof(Quad));
    *(Quad *)quad.mapped = (Quad){{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, {0, 1, 2, 2, 1, 3}};
    objects = calloc(draws, sizeof *objects);
    must(objects ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY, "calloc");
    uint32_t across = (uint32_t)ceil(sqrt(draws));
    float cell = 2 / (float)across;
    for (uint32_t i = 0; i < draws; i++) {
        uint32_t row = i / across, column = i % across;
        objects[i] = (Matrix){{{0.9F * cell},
                               {0, 0.9F * cell},
                               {0, 0, 1},
                               {(float)column * cell - 1, (float)row * cell - 1, 0, 1}}};
    }
}

static void create_frame(Frame *frame) {
    frame->commands = gpu_commands(&gpu, &frame->pool);
    MUST(vkCreateFence(gpu.device,
                       &(VkFenceCreateInfo){TYPE(FENCE_CREATE_INFO), .flags = VK_FENCE_CREATE_SIGNALED_BIT},
                       NULL, &frame->fence));
    VkQueryPoolCreateInfo queries = {TYPE(QUERY_POOL_CREATE_INFO), .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = 2};
    MUST(vkCreateQueryPool(gpu.device, &queries, NULL, &frame->timestamps));
    frame->constants =
        gpu_buffer(&gpu, (VkDeviceSize)draws * (constants == CONSTANTS_RING ? ring_stride : MATRIX_BYTES));
    memcpy(frame->constants.mapped, objects, draws * sizeof *objects);
    frame->set = stage_allocate_set(&gpu, &stage, 0);
    for (uint32_t binding = 0; binding < 2; binding++) {
        VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET),
                                      .dstSet = frame->set,
                                      .dstBinding = binding,
                                      .descriptorCount = 1,
                                      .descriptorType = binding ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                                                : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                      .pBufferInfo =
                                          &(VkDescriptorBufferInfo){frame->constants.handle, 0,
                                                                    (binding ? draws : 1) * sizeof *objects}};
        vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
    }
}

static void draw_each(const Frame *frame, Pattern pattern) {
    // Copies, which no call to the driver can change.
    VkCommandBuffer commands = frame->commands;
    VkPipelineLayout layout = stage.layout;
    const Constants way = constants;
    const uint32_t count = draws, stride = ring_stride;
    const Matrix *object = objects;
    char *ring = frame->constants.mapped;
    for (uint32_t i = 0; i < count; i++, object++) {
        if (pattern == PATTERN_SHADER)
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, stage.pipelines[i % SHADERS]);
        if (pattern != PATTERN_SAME)
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 1, 1,
                                    &stage.materials[i % MATERIALS], 0, NULL);
        if (way == CONSTANTS_PUSH)
            vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof *object, object);
        if (way == CONSTANTS_RING) {
            uint32_t offset = i * stride;
            memcpy(ring + offset, object, sizeof *object);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &frame->set, 1,
                                    &offset);
        }
        vkCmdDrawIndexed(commands, QUAD_INDICES, 1, 0, 0, way == CONSTANTS_STATIC ? i : 0);
    }
}

static void record(const Frame *frame, Pattern pattern) {
    VkCommandBuffer commands = frame->commands;
    MUST(vkResetCommandPool(gpu.device, frame->pool, 0));
    MUST(vkBeginCommandBuffer(
        commands, &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO),
                                              .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT}));
    vkCmdResetQueryPool(commands, frame->timestamps, 0, 2);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, frame->timestamps, 0);
    VkRenderPassBeginInfo pass = {TYPE(RENDER_PASS_BEGIN_INFO),
                                  .renderPass = stage.pass,
                                  .framebuffer = stage.framebuffer,
                                  .renderArea.extent = {WIDTH, HEIGHT},
                                  .clearValueCount = 2,
                                  .pClearValues =
                                      (VkClearValue[]){{.color = {{0}}}, {.depthStencil = {.depth = 1}}}};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, stage.pipelines[0]);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, stage.layout, 0, 2,
                            (VkDescriptorSet[]){frame->set, stage.materials[0]}, 1, &(uint32_t){0});
    vkCmdPushConstants(commands, stage.layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof *objects, objects);
    vkCmdBindVertexBuffers(commands, 0, 1, &quad.handle, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(commands, quad.handle, offsetof(Quad, indices), VK_INDEX_TYPE_UINT16);
    if (pattern == PATTERN_INSTANCED)
        vkCmdDrawIndexed(commands, QUAD_INDICES, draws, 0, 0, 0);
    else
        draw_each(frame, pattern);
    vkCmdEndRenderPass(commands);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, frame->timestamps, 1);
    MUST(vkEndCommandBuffer(commands));
}

static int ascending(const void *left, const void *right) {
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static void time_frames(Pattern pattern, bool submits) {
    static double recording_us[MOST_SAMPLES];
    size_t count = 0;
    double start_us = now_us(), warm_us = start_us;
    for (size_t number = 0;
         count < MOST_SAMPLES && (count < FEWEST_SAMPLES || now_us() - warm_us < MEASURING_US); number++) {
        const Frame *frame = &frames[number % FRAMES_IN_FLIGHT];
        if (submits) {
            MUST(vkWaitForFences(gpu.device, 1, &frame->fence, VK_TRUE, UINT64_MAX));
            MUST(vkResetFences(gpu.device, 1, &frame->fence));
        }
        double before_us = now_us();
        record(frame, pattern);
        recording_us[count++] = now_us() - before_us;
        if (submits)
            MUST(vkQueueSubmit(gpu.queue, 1,
                               &(VkSubmitInfo){TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                                               .pCommandBuffers = &frame->commands},
                               frame->fence));
        if (number <= FRAMES_IN_FLIGHT || before_us - start_us < WARM_UP_US) {
            count = 0;
            warm_us = now_us();
        }
    }
    double frame_us = (now_us() - warm_us) / (double)count;
    MUST(vkQueueWaitIdle(gpu.queue));
    qsort(recording_us, count, sizeof *recording_us, ascending);
    if (submits)
        printf("%.2f %.2f ", recording_us[count / 2], frame_us);
    else
        printf("%.2f\n", recording_us[count / 2]);
}

static unsigned place_in(const char *const *names, const char *name) {
    for (unsigned place = 0; names[place]; place++)
        if (!strcmp(names[place], name))
            return place;
    fprintf(stderr, "bare: '%s' is not among the choices\n", name);
    exit(2);
}

int main(int argc, char **argv) {
    draws = argc > 4 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
    if (!draws) {
        fputs("usage: bench-bare DRAWS ring|push|static RING_STRIDE same|material|shader|instanced...\n",
              stderr);
        return 2;
    }
    constants = place_in((const char *[]){"ring", "push", "static", NULL}, argv[2]);
    gpu = gpu_open();
    ring_stride =
        (uint32_t)fmax(strtod(argv[3], NULL),
                       fmax((double)gpu.properties.limits.minUniformBufferOffsetAlignment, MATRIX_BYTES));
    stage = stage_create(&gpu, constants);
    create_objects();
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++)
        create_frame(&frames[i]);
    for (int i = 4; i < argc; i++) {
        Pattern pattern =
            place_in((const char *[]){"same", "material", "shader", "instanced", NULL}, argv[i]);
        time_frames(pattern, true);
        time_frames(pattern, false);
    }
    return 0;
}
