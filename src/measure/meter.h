// Measures cases on one device, in the calling process. This loads the driver.
// An unexpected Vulkan failure ends the process through fatal().
#pragma once

#include "gpu/feature_set.h"
#include "measure/plan.h"
#include "options/case.h"
#include "options/settings.h"
#include "result/device.h"
#include "result/sample.h"

typedef struct Meter Meter;

// Fills a growable array (base/containers.h). False if there is no device.
bool meter_list_devices(DeviceInfo **devices, Error *error);

// These two load no driver. The cases may be unresolved.
FeatureSet meter_features(const Case *spec, View view);
// Those of the cases' features that make no difference to a case that does not use them.
FeatureSet meter_shared_features(const Case *cases, size_t count, View view);

// Plain data, so that it can cross a pipe.
typedef struct {
    bool validate;
    FeatureSet features;    // To enable. Each case must find its own among them.
    uint32_t peers;         // Other meters that hold the same case at the same time.
    CoreList cores;         // The calling thread is confined to them.
    char stub_driver[4096]; // As in GpuRequest; empty for none.
} MeterSetup;

// `device` is as --device gives it, or NULL for the best one. `alive` is called whenever there is
// progress, from the calling thread, perhaps for every frame. The exit code is gpu_open()'s.
ExitCode meter_open(Meter **meter, const char *device, const MeterSetup *setup, void (*alive)(void),
                    Error *error);
const DeviceInfo *meter_device(const Meter *meter);

// A case is begun, takes each of the plan's turns, and is ended. In between, the meter uses no core and no
// GPU. Sets the case up and warms it. It may be unresolved, and its list is borrowed until the end. False if
// it is impossible, or the device cannot run it: it then takes no turns, and ends as skipped.
bool meter_begin_case(Meter *meter, const Case *spec, const MeterPlan *plan);
// False if a long turn has a part to come: call again with the same number.
bool meter_take_turn(Meter *meter, uint32_t turn);
// The figures of the turns so far, of which there must be one. It has no picture. A count of instructions has
// a single turn, and no use for this.
void meter_peek_case(const Meter *meter, Sample *sample);
// Checks the picture. The caller frees the sample's blobs.
void meter_end_case(Meter *meter, Sample *sample);

// False if validation had something to say about the teardown.
bool meter_close(Meter *meter, Error *error);
