// Measures cases on one device, in the calling process. This loads the driver.
// An unexpected Vulkan failure ends the process through fatal().
#pragma once

#include "options/case.h"
#include "options/settings.h"
#include "result/device.h"
#include "result/sample.h"

typedef struct Meter Meter;

// Plain data, so that it can cross a pipe.
typedef struct {
    uint32_t frames, warmup; // As in Settings.
    double duration_s, fps_cap;
    bool verify, force;
    bool screenshot, thumbnail, trace; // The blobs to make.
    View view;                         // Of the screenshot.
} MeterPlan;

// Fills a growable array (base/containers.h). False if there is no device.
bool meter_list_devices(DeviceInfo **devices, Error *error);

// `device` is an index, a part of a name, or NULL for the best one. `alive` is called whenever there is
// progress, from the calling thread, perhaps for every frame. The exit code is gpu_open()'s.
ExitCode meter_open(Meter **meter, const char *device, bool validate, void (*alive)(void), Error *error);
const DeviceInfo *meter_device(const Meter *meter);

// The case may be unresolved. One that is impossible, or that the device cannot run, is skipped.
// The caller frees the sample's blobs.
void meter_measure(Meter *meter, const Case *spec, const MeterPlan *plan, Sample *sample);

// False if validation had something to say about the teardown.
bool meter_close(Meter *meter, Error *error);
