// Measures cases in rounds, each in a fresh worker process, and survives what the driver does there.
#pragma once

#include "options/case.h"
#include "options/settings.h"
#include "run/checkpoint.h"

typedef struct {
    bool thumbnails, is_brief; // As in a Series.
    Checkpoint *checkpoint;
} RoundsRequest;

// Appends every case to `result`, for each device that the settings name. On Ctrl-C it keeps what it has and
// marks the result incomplete. Gives EXIT_DONE if there is a result to show, even one of failed cases;
// otherwise the exit code, with the error.
ExitCode rounds_measure(const Case *cases, size_t count, const Settings *settings, RoundsRequest request,
                        Result *result, Error *error);

// Asks a worker for the devices, as a growable array (base/containers.h).
ExitCode rounds_list_devices(const Settings *settings, DeviceInfo **devices, Error *error);

// Whether this value of --device asks for every device.
bool rounds_names_all_devices(const char *device);
