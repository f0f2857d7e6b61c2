#include "run/rounds.h"

#include "base/containers.h"
#include "base/random.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "result/common_clock.h"
#include "run/series.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

enum { DEFAULT_ROUNDS = 5 };

typedef struct {
    char text[16];
} DeviceIndex;

ExitCode rounds_list_devices(const Settings *settings, DeviceInfo **devices, Error *error) {
    if (!settings->stubs)
        return link_list_devices(&(Link){.settings = settings}, devices, error);
    for (size_t i = 0; i < arrlenu(settings->stubs); i++) {
        Link link = {.settings = settings, .stub = &settings->stubs[i]};
        ExitCode code = link_open(&link, NULL, 0, error);
        if (code != EXIT_DONE)
            return code;
        arrput(*devices, link.device);
        link_close(&link, &(Error){""});
    }
    return EXIT_DONE;
}

bool rounds_names_all_devices(const char *device) {
    return device && !strcasecmp(device, "all");
}

static ExitCode index_all_devices(const Settings *settings, DeviceIndex **indexes, Error *error) {
    DeviceInfo *devices = NULL;
    ExitCode code = rounds_list_devices(settings, &devices, error);
    for (const DeviceInfo *device = devices; device < devices + arrlenu(devices); device++) {
        if (*device->unusable)
            error_print("passed over device %u, %s: %s", device->index, device->name, device->unusable);
        else if (!settings->require_hardware || device_is_hardware(device))
            snprintf(arraddnptr(*indexes, 1)->text, sizeof(DeviceIndex), "%u", device->index);
    }
    arrfree(devices);
    if (code != EXIT_DONE || arrlenu(*indexes))
        return code;
    error_format(
        error,
        "--require-hardware: there are only software devices or stubs; is the GPU's driver installed?");
    return EXIT_NOTHING_RAN;
}

// Two names can give one chip, and a result holds each case once for a device.
static ExitCode start_next(const Series *first, Series *next, Error *error) {
    ExitCode code = series_start(next, error);
    for (const Series *other = first;
         code == EXIT_DONE && next->link.stub && next->link.is_open && other < next; other++)
        if (device_same(&other->link.device, &next->link.device)) {
            link_close(&next->link, error);
            error_format(error, "--stub-gpu: %s and %s are the same device", other->link.stub->name,
                         next->link.stub->name);
            code = EXIT_BAD_INPUT;
        }
    return code;
}

// Devices take turns within a round, so that the machine's drift falls on all of them alike.
static ExitCode run_rounds(Series *series, size_t device_count, uint32_t rounds, Error *error) {
    Random random = {clock_now_ns()};
    ExitCode code = EXIT_DONE;
    bool interrupted = false;
    for (size_t turn = 0; turn < rounds * device_count && code == EXIT_DONE && !interrupted; turn++) {
        Series *next = &series[turn % device_count];
        code = next->started ? EXIT_DONE : start_next(series, next, error);
        interrupted = code == EXIT_DONE && !series_run_round(&next, 1, NULL, (uint32_t)next->count, &random);
    }
    for (size_t i = 0; interrupted && i < device_count; i++)
        series_abandon(&series[i]);
    return code;
}

ExitCode rounds_measure(const Case *cases, size_t count, const Settings *settings, RoundsRequest request,
                        Result *result, Error *error) {
    uint64_t start_ns = clock_now_ns();
    DeviceIndex *indexes = NULL;
    if (rounds_names_all_devices(settings->device)) {
        ExitCode code = index_all_devices(settings, &indexes, error);
        if (code == EXIT_CASE_FAILED) {
            Series series = {.cases = cases, .count = count, .result = result};
            series_fail(&series, error->text);
            if (interrupt_requested())
                series_abandon(&series);
            *error->text = 0;
            return EXIT_DONE;
        }
        if (code != EXIT_DONE)
            return code;
    }
    size_t device_count = MAX(arrlenu(indexes) + arrlenu(settings->stubs), 1);
    uint32_t rounds = settings->rounds                                   ? settings->rounds
                      : settings->duration > 0 || settings->instructions ? 1
                                                                         : DEFAULT_ROUNDS;
    Progress progress = progress_start(rounds * device_count * count, settings->duration);
    Series *series = memory_alloc(device_count, sizeof *series);
    for (size_t i = 0; i < device_count; i++)
        series[i] = (Series){
            .device = indexes ? indexes[i].text : settings->device,
            .cases = cases,
            .count = count,
            .result = result,
            .thumbnails = request.thumbnails,
            .is_brief = request.is_brief,
            .checkpoint = request.checkpoint,
            .link = {.settings = settings,
                     .stub = settings->stubs ? &settings->stubs[i] : NULL,
                     .progress = &progress},
        };
    ExitCode code = run_rounds(series, device_count, rounds, error);
    for (size_t i = 0; i < device_count; i++)
        if (series[i].started && count)
            common_clock_apply(&result->cases[series[i].first], count);
    progress_erase(&progress);
    result->wall_s = (isnan(result->wall_s) ? 0 : result->wall_s) + clock_seconds_since(start_ns);
    free(series);
    arrfree(indexes);
    return code;
}
