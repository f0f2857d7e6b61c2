#include "render/support.h"

#include "platform/host.h"
#include "render/techniques.h"

#define MEGABYTE 1e6

// Commands in the driver, and dcbench's own lists.
enum { HOST_BYTES_PER_DRAW = 256 };

FeatureSet support_features(const Case *spec, View view) {
    static const FeatureSet formats[] = {
        [TEXTURE_BC1] = FEATURE(BC), [TEXTURE_ETC2] = FEATURE(ETC2), [TEXTURE_ASTC] = FEATURE(ASTC)};
    FeatureSet needed =
        formats[spec->options.texture_format] | (view == VIEW_ORDER ? FEATURE(FRAGMENT_ATOMICS) : 0);
    needed |= spec->options.bindless ? FEATURE(BINDLESS) : 0;
    for (const Group *group = spec->groups; group < spec->groups + spec->group_count; group++)
        needed |= (group->options.precision != PRECISION_FP32 ? FEATURE(FP16) : 0) |
                  (group->options.tessellation > 1 ? FEATURE(TESSELLATION) : 0);
    Techniques techniques = techniques_choose(spec);
    for (const Technique *const *each = techniques.all; each < techniques.all + techniques.count; each++)
        needed |= (*each)->features | ((*each)->more_features ? (*each)->more_features(&spec->options) : 0);
    return needed;
}

static bool has_samples(const VkPhysicalDeviceLimits *limits, uint32_t samples, Error *reason) {
    return limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts & samples ||
           error_set(reason, "the device lacks %ux MSAA (framebufferColorSampleCounts)", samples);
}

static Demands add_up_demands(const Adapter *adapter, const Case *spec) {
    const Options *options = &spec->options;
    Demands demands = {adapter, options, .estimate = scene_estimate(spec), case_contents(spec).tessellated};
    DEMAND_LIMIT(&demands, options->size.width, "pixels across", maxFramebufferWidth);
    DEMAND_LIMIT(&demands, options->size.height, "pixels down", maxFramebufferHeight);
    DEMAND_LIMIT(&demands, options->texture_size, "texels across", maxImageDimension2D);
    Techniques techniques = techniques_choose(spec);
    TECHNIQUES_CALL(&techniques, demand, &demands);
    if (!techniques.material->pushes_data)
        DEMAND_LIMIT(&demands, demands.push_bytes, "bytes of push constants", maxPushConstantsSize);
    double sample_bytes = (double)options->size.width * options->size.height * ATTACHMENT_TEXEL_BYTES;
    for (ImageRole role = 0; role < IMAGE_ROLES; role++)
        demands_allocation(&demands, sample_bytes * attachment_samples(options, role), 1,
                           "bytes in one render target");
    demands.device_bytes += sample_bytes * options->shadows +
                            (double)options->uploads * UPLOAD_BYTES * (options->frames_in_flight + 1);
    demands.device_bytes += demands.estimate.materials * (double)texture_bytes(options);
    return demands;
}

static bool fits_memory(const Gpu *gpu, const Options *options, double on_device, Error *reason) {
    const Adapter *adapter = &gpu->device.adapter;
    double on_host =
        (double)options->draws *
        (options->constant_bytes + HOST_BYTES_PER_DRAW * options->frames_in_flight * (1 + options->shadows));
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
    return adapter->info.type == DEVICE_STUB || seconds <= pace.longest_s ||
           error_set(reason,
                     "one frame (%.3g triangles, %.3g fragments) could stall the device for about %.0f s; "
                     "--force runs it anyway",
                     estimate.triangles, estimate.fragments, seconds);
}

bool support_check(const Gpu *gpu, const Case *spec, View view, bool force, Error *reason) {
    const Adapter *adapter = &gpu->device.adapter;
    const Options *options = &spec->options;
    if (!features_suffice(gpu->device.features, support_features(spec, view), adapter->validation_release,
                          reason) ||
        !has_samples(&adapter->limits, options->msaa, reason))
        return false;
    Demands demands = add_up_demands(adapter, spec);
    return (force || (fits_memory(gpu, options, demands.device_bytes, reason) &&
                      finishes_soon(adapter, options, demands.estimate, reason))) &&
           (!*demands.exceeded.text || error_set(reason, "%s", demands.exceeded.text));
}
