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
    Link link = {.settings = settings};
    return link_list_devices(&link, devices, error);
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
        else if (!settings->require_hardware || device->type != DEVICE_SOFTWARE)
            snprintf(arraddnptr(*indexes, 1)->text, sizeof(DeviceIndex), "%u", device->index);
    }
    arrfree(devices);
    if (code != EXIT_DONE || arrlenu(*indexes))
        return code;
    error_format(error,
                 "--require-hardware: there are only software devices; is the GPU's driver installed?");
    return EXIT_NOTHING_RAN;
}

// Devices take turns within a round, so that the machine's drift falls on all of them alike.
static ExitCode run_rounds(Series *series, size_t device_count, uint32_t rounds, Error *error) {
    Random random = {clock_now_ns()};
    ExitCode code = EXIT_DONE;
    bool interrupted = false;
    for (size_t turn = 0; turn < rounds * device_count && code == EXIT_DONE && !interrupted; turn++) {
        Series *next = &series[turn % device_count];
        code = next->started ? EXIT_DONE : series_start(next, error);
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
    size_t device_count = MAX(arrlenu(indexes), 1);
    uint32_t rounds = settings->rounds ? settings->rounds : settings->duration > 0 ? 1 : DEFAULT_ROUNDS;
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
            .link = {.settings = settings, .progress = &progress},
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
