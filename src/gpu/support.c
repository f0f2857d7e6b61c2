// Whether a device can run a case, decided before anything is created.
#include "draw/ring.h"
#include "gpu/context.h"
#include "platform/host.h"
#include "scene/estimate.h"

#define MEGABYTE 1e6

// Commands in the driver, and dcbench's own lists.
enum { HOST_BYTES_PER_DRAW = 256 };

static bool has_features(const Adapter *adapter, const Case *spec, View view, Error *reason) {
    const Options *options = &spec->options;
    bool needs[FEATURE_COUNT] = {
        [FEATURE_MULTI_DRAW] = options->method == METHOD_MULTI,
        [FEATURE_INDIRECT] = options->method == METHOD_INDIRECT || options->method == METHOD_GPU,
        [FEATURE_INDIRECT_COUNT] = options->method == METHOD_GPU,
        [FEATURE_BINDLESS] = options->bindless,
        [FEATURE_BC] = options->texture_format == TEXTURE_BC1,
        [FEATURE_ETC2] = options->texture_format == TEXTURE_ETC2,
        [FEATURE_ASTC] = options->texture_format == TEXTURE_ASTC,
        [FEATURE_FRAGMENT_ATOMICS] = view == VIEW_ORDER,
    };
    for (uint32_t g = 0; g < spec->group_count; g++) {
        needs[FEATURE_FP16] |= spec->groups[g].options.precision != PRECISION_FP32;
        needs[FEATURE_TESSELLATION] |= spec->groups[g].options.tessellation > 1;
    }
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (needs[feature] && !adapter->has[feature])
            return error_set(reason, "the device lacks %s", feature_name(feature));
    if (!(adapter->limits.framebufferColorSampleCounts & adapter->limits.framebufferDepthSampleCounts &
          options->msaa))
        return error_set(reason, "the device lacks %ux MSAA (framebufferColorSampleCounts)", options->msaa);
    return true;
}

static bool is_indexed(const Options *options) {
    return options->constants == CONSTANTS_STORAGE || options->constants == CONSTANTS_STATIC;
}

// Of one frame in flight.
static double constant_bytes(const Adapter *adapter, const Options *options) {
    if (options->constants == CONSTANTS_PUSH)
        return 0;
    if (is_indexed(options))
        return (double)options->draws * options->constant_bytes;
    return (double)ring_frame_bytes(ring_layout(options->draws * (options->prepass ? 2 : 1), options->threads,
                                                options->constant_bytes,
                                                adapter->limits.minUniformBufferOffsetAlignment));
}

// With six indices to a vertex, of the widest kind.
static double mesh_bytes(SceneEstimate estimate) {
    return estimate.mesh_vertices * (sizeof(Vertex) + 6 * sizeof(uint32_t));
}

static bool within_limits(const Adapter *adapter, const Options *options, SceneEstimate estimate,
                          Error *reason) {
    const VkPhysicalDeviceLimits *limits = &adapter->limits;
    double constants = constant_bytes(adapter, options);
    // Dynamic offsets, and our own vertex and index offsets, have 32 bits.
    double largest = (double)MIN(adapter->largest_allocation, UINT32_MAX);
    const struct {
        double needed, limit;
        const char *what, *name;
    } demands[] = {
        {options->size.width, limits->maxFramebufferWidth, "pixels across", "maxFramebufferWidth"},
        {options->size.height, limits->maxFramebufferHeight, "pixels down", "maxFramebufferHeight"},
        {options->texture_size, limits->maxImageDimension2D, "texels across", "maxImageDimension2D"},
        {options->constants == CONSTANTS_PUSH ? options->constant_bytes : 0, limits->maxPushConstantsSize,
         "bytes of push constants", "maxPushConstantsSize"},
        {is_indexed(options) ? constants : 0, limits->maxStorageBufferRange, "bytes of constants",
         "maxStorageBufferRange"},
        {constants, largest, "bytes of constants", "maxMemoryAllocationSize"},
        {options->vertex_buffers == VERTEX_BUFFERS_SHARED ? mesh_bytes(estimate) : 0, largest,
         "bytes of meshes", "maxMemoryAllocationSize"},
        {(double)options->size.width * options->size.height * ATTACHMENT_TEXEL_BYTES * options->msaa, largest,
         "bytes in one render target", "maxMemoryAllocationSize"},
        {options->bindless ? estimate.material_limit : 0,
         MIN(limits->maxPerStageDescriptorSampledImages, limits->maxDescriptorSetSampledImages),
         "bindless textures", "maxPerStageDescriptorSampledImages"},
    };
    for (size_t i = 0; i < COUNT_OF(demands); i++)
        if (demands[i].needed > demands[i].limit)
            return error_set(reason, "needs %.0f %s, and the device's %s is %.0f", demands[i].needed,
                             demands[i].what, demands[i].name, demands[i].limit);
    return true;
}

static bool fits_memory(const Gpu *gpu, const Options *options, SceneEstimate estimate, Error *reason) {
    const Adapter *adapter = &gpu->device.adapter;
    double samples = 0;
    for (ImageRole role = 0; role < IMAGE_ROLES; role++)
        samples += attachment_samples(options, role);
    double frames = options->constants == CONSTANTS_STATIC ? 1 : options->frames_in_flight;
    double on_device = samples * options->size.width * options->size.height * ATTACHMENT_TEXEL_BYTES +
                       mesh_bytes(estimate) + estimate.materials * (double)texture_bytes(options) +
                       frames * constant_bytes(adapter, options);
    double on_host =
        (double)options->draws * (options->constant_bytes + HOST_BYTES_PER_DRAW * options->frames_in_flight);
    double device_has = 0, host_has = (double)host_memory_bytes();
    for (uint32_t i = 0; i < adapter->memory.memoryHeapCount; i++)
        if (adapter->memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            device_has = MAX(device_has, (double)adapter->memory.memoryHeaps[i].size);
    if (adapter->info.type != DEVICE_DISCRETE)
        on_host += on_device;
    on_device *= 1 + gpu->peers;
    on_host *= 1 + gpu->peers;
    bool device_fits = on_device <= 0.9 * device_has;
    return (device_fits && on_host <= 0.8 * host_has) ||
           error_set(reason, "needs about %.0f MB of %s memory, and there are %.0f MB; --force tries anyway",
                     (device_fits ? on_host : on_device) / MEGABYTE, device_fits ? "host" : "device",
                     (device_fits ? host_has : device_has) / MEGABYTE);
}

// Rates are those of a slow device of each kind. Desktops reset a GPU after about two seconds.
static bool finishes_soon(const Adapter *adapter, const Options *options, SceneEstimate estimate,
                          Error *reason) {
    typedef struct {
        double triangles_per_s, fragments_per_s, longest_s;
    } Pace;
    Pace pace = adapter->info.type == DEVICE_DISCRETE   ? (Pace){1e9, 1e10, 2}
                : adapter->info.type == DEVICE_SOFTWARE ? (Pace){2e7, 2e8, 30}
                                                        : (Pace){2e8, 2e9, 2};
    double seconds = estimate.triangles * (options->prepass ? 2 : 1) / pace.triangles_per_s +
                     estimate.fragments * (1 + options->lights / 4.0) / pace.fragments_per_s;
    return seconds <= pace.longest_s ||
           error_set(reason,
                     "one frame (%.3g triangles, %.3g fragments) could stall the device for about %.0f s; "
                     "--force runs it anyway",
                     estimate.triangles, estimate.fragments, seconds);
}

bool gpu_supports(const Gpu *gpu, const Case *spec, View view, bool force, Error *reason) {
    const Adapter *adapter = &gpu->device.adapter;
    SceneEstimate estimate = scene_estimate(spec);
    return has_features(adapter, spec, view, reason) &&
           (force || (fits_memory(gpu, &spec->options, estimate, reason) &&
                      finishes_soon(adapter, &spec->options, estimate, reason))) &&
           within_limits(adapter, &spec->options, estimate, reason);
}
