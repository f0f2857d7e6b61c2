// The parent's hold on one meter: in a worker process that it watches, or in this one with --in-process.
#pragma once

#include "measure/meter.h"
#include "platform/channel.h"
#include "platform/process.h"
#include "platform/stub_gpu.h"
#include "run/progress.h"

typedef struct {
    // Set by the caller, and borrowed.
    const Settings *settings;
    const char *const *environment; // As in a Launch.
    const StubGpu *stub;            // NULL for the system's drivers.
    uint32_t peers;                 // As in MeterSetup.
    Progress *progress;             // May be NULL.

    bool is_open;
    DeviceInfo device;
    FeatureSet features; // As it was opened with.

    Meter *meter; // With --in-process.
    int diverted_output;

    Process process;
    Channel channel;
    double silent_s;
    uint64_t checked_ns;
} Link;

// These two give EXIT_DONE or the exit code: EXIT_CASE_FAILED after a crash, a hang or an interrupt.
// `devices` is a growable array (base/containers.h); `device` is as for meter_open().
ExitCode link_list_devices(Link *link, DeviceInfo **devices, Error *error);
ExitCode link_open(Link *link, const char *device, FeatureSet features, Error *error);

// As the meter's functions of these names. Each is false, with the cause, if the worker is lost or on an
// interrupt; the link is then no longer open.
bool link_begin_case(Link *link, const Case *spec, const MeterPlan *plan, bool *begun, Error *cause);
bool link_take_turn(Link *link, uint32_t turn, bool *over, Error *cause);
bool link_peek_case(Link *link, Sample *sample, Error *cause);
bool link_end_case(Link *link, Sample *sample, Error *cause);

// Returns when the worker is gone. False if the teardown went wrong.
bool link_close(Link *link, Error *error);
