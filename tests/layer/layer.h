// VK_LAYER_DCBENCH_test: makes a sound driver misbehave, and records what is really submitted to it.
// It serves one instance and one device at a time. Each variable's name starts with DCBENCH_LAYER_.
//
//   LOG=FILE             Appends a JSON object a line, whose "event" is loaded, submit, fault, gpu_time,
//                        device (with the extensions and features that are "enabled"),
//                        framebuffer (with its pass's "stores") or pipelines (with how many are "alive").
//   FAULT=KIND           crash, hang, exit, kill, print; and for a submission also lost, lost-in-wait,
//                        no-memory, and stall (its fence never signals); and init-failed.
//   FAULT_AT=PLACE       submit (the default), instance, enumerate, device or teardown.
//   ONLY_DRAWS=N         FAULT and GPU_DELAY_MS hit only submissions with this many draw calls.
//   MAX_ALLOCATION=N     Allocations of more bytes fail.
//   DROP_DRAWS_AFTER=N   Draw calls after a command buffer's first N never reach the driver.
//   DRAW_DELAY_US=N      Added to each draw call.
//   DRAW_LOOPS=N         Each draw call first goes through an empty loop so many times.
//   DELAY_CALL=NAME      This function of the device, such as vkCmdSetScissor, takes CALL_DELAY_NS longer.
//   COUNT_CALLS=1        The device's end logs a "calls" event for each function: its "name" and "count".
//   TIME_CALLS=1         Each present logs a "frame" event: the "calls" of CPU submit since the last, and
//   their "ns".
//                        The layer then does nothing else, so any program can run under it.
//   DEFERRED_US=N        Added to a submission for each of its draw calls.
//   RECORD_SLOWDOWN=N    Percent added to a thread's time from resetting a pool to ending a command buffer.
//   SUBMIT_DELAY_MS=N    Added to each submission.
//   GPU_DELAY_MS=N       A submission's fence signals no sooner than this.
//   BLOCK_IN=PLACE       The driver spins until the GPU is idle: before a submit, a pool reset or a map; or
//                        after-submit, for that very submission.
//   QUEUE_DRAWS=N        A submission of more draw calls spins through half of its GPU_DELAY_MS.
//   HITCH_EVERY=N        Every Nth submission with draws takes 50 ms longer.
//   COMPILE_DELAY_MS=N   Added to the creation of each graphics pipeline.
//   BAD_READ_EVERY=N     Every Nth read of timestamps gives zeros.
//   COUNT_PERCENT=N      Pipeline statistics are this share of the truth.
//   TIMESTAMPS=KIND      absent, zero, scaled (52.08 ns a tick), or wrap (36 bits, which run out just after
//                        the first timestamp of the process's first read, or of read number WRAP_AT_READ).
//   HIDE=NAME,...        Device extensions and features, as Vulkan spells them.
//   LIMITS=NAME=N,...    Members of VkPhysicalDeviceLimits; maxMultiDrawCount; apiMinorVersion; deviceType;
//                        vendorID; driverID; pipelineCacheUUID (its first byte).
#pragma once

#include "platform/system.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>
#include <vulkan/vulkan_core.h>

// The functions that the layer replaces: hook_NAME stands in for vkNAME, and next.NAME is the one below.
#define INSTANCE_HOOKS(X)                                                                                    \
    X(EnumeratePhysicalDevices)                                                                              \
    X(EnumerateDeviceExtensionProperties)                                                                    \
    X(GetPhysicalDeviceFeatures)                                                                             \
    X(GetPhysicalDeviceFeatures2)                                                                            \
    X(GetPhysicalDeviceProperties)                                                                           \
    X(GetPhysicalDeviceProperties2)                                                                          \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                                \
    X(GetPhysicalDeviceQueueFamilyProperties2)
// clang-format off
#define DEVICE_HOOKS(X) \
    X(DestroyDevice) X(AllocateMemory) X(MapMemory) X(CmdPushConstants) X(QueueSubmit) X(WaitForFences) \
    X(GetFenceStatus) X(CreateQueryPool) X(GetQueryPoolResults) X(CreateGraphicsPipelines) \
    X(DestroyPipeline) X(CreateRenderPass) X(CreateFramebuffer) X(ResetCommandPool) X(BeginCommandBuffer) \
    X(EndCommandBuffer) X(CmdExecuteCommands) X(CmdWriteTimestamp) X(CmdBeginRenderPass) \
    X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdBindVertexBuffers) X(CmdDispatch) X(CmdDraw) \
    X(CmdDrawIndexed) X(CmdDrawMultiIndexedEXT) X(CmdDrawIndexedIndirect) X(CmdDrawIndexedIndirectCount) \
    X(CmdBeginRendering) X(UpdateDescriptorSets) X(UpdateDescriptorSetWithTemplate) \
    X(CmdPushDescriptorSetKHR) X(CmdSetDescriptorBufferOffsetsEXT) X(CmdDrawMeshTasksEXT) \
    X(CmdDrawMeshTasksIndirectEXT) X(CmdDrawMeshTasksIndirectCountEXT) X(CmdSetDepthTestEnable) \
    X(CmdSetDepthWriteEnable) X(CmdSetDepthCompareOp) X(CmdSetColorBlendEnableEXT) \
    X(CmdSetColorBlendEquationEXT) X(CmdSetColorWriteMaskEXT) NEWEST_HOOKS(X)
#ifdef VK_EXT_descriptor_heap
#define NEWEST_HOOKS(X) \
    X(CmdBindShadersEXT) X(CmdExecuteGeneratedCommandsEXT) X(CmdPushDataEXT) X(CmdSetViewportWithCountEXT) \
    X(CmdSetScissorWithCountEXT) X(CmdSetRasterizerDiscardEnableEXT) X(CmdSetPolygonModeEXT) \
    X(CmdSetCullModeEXT) X(CmdSetFrontFaceEXT) X(CmdSetRasterizationSamplesEXT) X(CmdSetSampleMaskEXT) \
    X(CmdSetAlphaToCoverageEnableEXT) X(CmdSetDepthBiasEnableEXT) X(CmdSetStencilTestEnableEXT) \
    X(CmdSetVertexInputEXT) X(CmdSetPrimitiveRestartEnableEXT) X(CmdSetPrimitiveTopologyEXT) \
    X(CmdSetPatchControlPointsEXT) X(CmdSetTessellationDomainOriginEXT)
#else
#define NEWEST_HOOKS(X)
#endif
// clang-format on

#define DECLARE_NEXT(name) PFN_vk##name name;
typedef struct {
    INSTANCE_HOOKS(DECLARE_NEXT)
    DEVICE_HOOKS(DECLARE_NEXT)
} Next;
extern Next next;
extern VkDevice the_device;

// With Vulkan's own types, so that a wrong parameter does not compile.
#define DECLARE_HOOK(name) __typeof__(*(PFN_vk##name)0) hook_##name;
INSTANCE_HOOKS(DECLARE_HOOK)
DEVICE_HOOKS(DECLARE_HOOK)

// Texts are never NULL; numbers that are not given are negative.
typedef struct {
    const char *log, *fault, *fault_at, *timestamps, *hide, *limits, *block_in, *delay_call;
    int64_t only_draws, max_allocation, drop_draws_after, wrap_at_read;
    int64_t draw_delay_us, draw_loops, record_slowdown, submit_delay_ms, gpu_delay_ms;
    int64_t queue_draws, hitch_every, compile_delay_ms, bad_read_every, count_percent, count_calls,
        time_calls, deferred_us;
} Config;
extern Config config;

enum { MATERIAL_SET = 1, CALL_DELAY_NS = 20000 };

#define TALLIES(X)                                                                                           \
    X(draw_calls)                                                                                            \
    X(indirect_calls)                                                                                        \
    X(counted_calls) /* Indirect ones that read their count from a buffer. */                                \
    X(triangles)     /* Of the calls that are not indirect. */                                               \
    X(pipeline_binds)                                                                                        \
    X(blend_changes)                                                                                         \
    X(depth_changes)                                                                                         \
    X(material_binds) /* Of descriptor set MATERIAL_SET. */                                                  \
    X(vertex_buffer_binds)                                                                                   \
    X(render_passes)                                                                                         \
    X(dispatches)                                                                                            \
    X(shader_binds)                                                                                          \
    X(descriptor_writes) /* Those of the recording thread, while it records. */                              \
    X(dynamic_state_calls)                                                                                   \
    X(generated_calls)                                                                                       \
    X(pushed) /* The sum of all words of push constants. */                                                  \
    X(secondaries)                                                                                           \
    X(timestamps)                                                                                            \
    X(offsets_off_256) /* Dynamic offsets that are no multiple of 256. */                                    \
    X(past_limits)     /* Calls that break a lowered limit on draw counts. */

#define DECLARE_TALLY(name) uint64_t name;
typedef struct {
    TALLIES(DECLARE_TALLY)
} Tally;

typedef struct {
    bool is_known, is_dynamic;
    uint32_t blends, source, destination;
    uint32_t tests, writes, compare;
} PipelineState;

// What the layer knows of one Vulkan object. Vulkan's own rules keep threads from sharing it.
typedef struct {
    Tally tally;         // A command buffer's.
    PipelineState state; // A pipeline's, or what a command buffer has set.
    PipelineState drawn; // That of a command buffer's last draw.
    uint32_t subsets;    // A pipeline library's.
    uint64_t signals_ns; // A fence's.
    uint32_t stores;     // A render pass's.
    bool is_timestamps;  // A query pool's.
} Tracked;

// Zeroed at first; safe from any thread.
Tracked *tracked(uint64_t handle);
#define TRACKED(handle) tracked((uint64_t)(handle))

// Each false if the call is to be dropped.
bool count_draw(VkCommandBuffer commands, uint64_t triangles);
bool count_indirect_draw(VkCommandBuffer commands, uint32_t draws);
// The command buffer that this thread records, or null.
VkCommandBuffer recording_buffer(void);

// What stands in for a function of the device under DELAY_CALL, COUNT_CALLS and TIME_CALLS; else `below`.
PFN_vkVoidFunction any_call_wrap(const char *name, PFN_vkVoidFunction below);
void any_call_log_counts(void);

void tally_add(Tally *sum, const Tally *part);
// `format` gives further members of the JSON object, each after a comma.
void log_event(const char *event, const char *format, ...) __attribute__((format(PRINTF_ARCHETYPE, 2, 3)));
uint64_t now_ns(void);
// Spins, so that the delay is exact.
void delay_ns(int64_t ns);
// The same by the thread's own clock, so that a busy machine takes none of it away.
void work_ns(int64_t ns);

// Waits if BLOCK_IN names this place.
void block_in(const char *place);
// Does what FAULT says if FAULT_AT names this place, and gives what the call should return.
VkResult fault_at(const char *place);
// The value that LIMITS gives this name, or `otherwise`.
uint64_t limit_of(const char *name, uint64_t otherwise);
void log_device(const VkDeviceCreateInfo *info);
// What a driver would say to a request for something that HIDE names.
VkResult refuse_hidden(const VkDeviceCreateInfo *info);
void timestamps_edit_limits(VkPhysicalDeviceLimits *limits);

extern const clockid_t work_clock; // Stands still while the thread has no core, where the system can tell.
void crash(void);
void be_killed(void); // As when memory runs out.
int current_core(void);
