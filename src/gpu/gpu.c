#include "gpu/gpu.h"

#include "base/containers.h"
#include "base/text.h"
#include "gpu/adapter_choice.h"

bool gpu_list(DeviceInfo **devices, Error *error) {
    Instance instance;
    if (!instance_init(&instance, (InstanceRequest){0}, error))
        return false;
    Adapter *adapters;
    bool found = adapters_list(&instance, &adapters, error);
    for (size_t i = 0; found && i < arrlenu(adapters); i++)
        arrput(*devices, adapters[i].info);
    arrfree(adapters);
    instance_finish(&instance);
    return found;
}

static ExitCode open_adapter(Gpu *gpu, const Adapter *adapters, GpuRequest request, Error *error) {
    const Adapter *adapter = adapters_pick(adapters, request.device, error);
    if (!adapter)
        return EXIT_BAD_INPUT;
    if (*adapter->info.unusable) {
        error_format(error, "%s cannot be used: %s", adapter->info.name, adapter->info.unusable);
        return EXIT_NOTHING_RAN;
    }
    if (request.window_extensions && !(adapter->features & FEATURE(SWAPCHAIN))) {
        error_format(error, "%s cannot show a window: it lacks VK_KHR_swapchain", adapter->info.name);
        return EXIT_NOTHING_RAN;
    }
    device_init(&gpu->device, adapter,
                request.features | (request.window_extensions ? FEATURE(SWAPCHAIN) : 0));
    DeviceInfo *info = &gpu->device.adapter.info;
    if (!request.device)
        utf8_store(info->passed_over, sizeof info->passed_over, adapters_passed_over(adapters).text);
    return EXIT_DONE;
}

// The same driver also lists a real GPU of its kind.
static bool keep_stubs(Adapter *adapters, Error *error) {
    for (size_t i = arrlenu(adapters); i--;)
        if (adapters[i].info.type != DEVICE_STUB || *adapters[i].info.unusable)
            arrdel(adapters, i);
    return arrlenu(adapters) || error_set(error, "the driver lists no stub device");
}

static ExitCode open_device(Gpu *gpu, GpuRequest request, Error *error) {
    Adapter *adapters;
    ExitCode code = adapters_list(&gpu->instance, &adapters, error) &&
                            (!request.stub_driver || keep_stubs(adapters, error))
                        ? open_adapter(gpu, adapters, request, error)
                        : EXIT_NOTHING_RAN;
    arrfree(adapters);
    return code;
}

ExitCode gpu_open(Gpu **opened, GpuRequest request, Error *error) {
    Instance instance;
    if (!instance_init(&instance,
                       (InstanceRequest){request.validate, request.window_extensions, request.stub_driver},
                       error))
        return EXIT_NOTHING_RAN;
    Gpu *gpu = memory_alloc(1, sizeof *gpu);
    gpu->instance = instance;
    ExitCode code = open_device(gpu, request, error);
    if (code != EXIT_DONE) {
        instance_finish(&instance);
        free(gpu);
        return code;
    }
    gpu->alive = request.alive;
    gpu->peers = request.peers;
    transfer_init(&gpu->transfer, &gpu->device, gpu->alive);
    *opened = gpu;
    return EXIT_DONE;
}

bool gpu_close(Gpu *gpu, Error *error) {
    transfer_finish(&gpu->transfer);
    device_finish(&gpu->device);
    instance_finish(&gpu->instance);
    free(gpu);
    return gpu_was_valid(error);
}

const DeviceInfo *gpu_info(const Gpu *gpu) {
    return &gpu->device.adapter.info;
}

bool gpu_was_valid(Error *error) {
    return instance_was_quiet(error);
}
