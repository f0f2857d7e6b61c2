// Made-up results, for the tests of the result model and of the reports.
#pragma once

#include "base/containers.h"
#include "base/text.h"
#include "options/value.h"
#include "result/result.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static const DeviceInfo TEST_DEVICE = {.type = DEVICE_DISCRETE, .name = "GPU", .driver = "driver 1"};

static inline void start_result(Result *result) {
    Settings settings = settings_default();
    cores_choose(NULL, &settings.core_list, &(Error){""});
    result_init(result, &settings);
}

// Valid until the next case is added.
static inline CaseResult *add_case(Result *result, const char *name) {
    Group group = {.options = options_default()};
    Case spec = {.name = (char *)name, .options = group.options, .groups = &group, .group_count = 1};
    size_t index = result_add_case(result, &spec, &TEST_DEVICE);
    return &result->cases[index];
}

static inline Sample sample_of(double cpu_ms, double gpu_ms) {
    Sample sample = {.counts = {900, 900, 1, 1}, .picture = {.overdraw = NAN, .difference = NAN}};
    for (int id = 0; id < METRIC_COUNT; id++)
        sample.metrics[id] = sample.p99[id] = sample.sustained.start[id] = sample.sustained.end[id] = NAN;
    sample.metrics[METRIC_CPU] = cpu_ms;
    sample.metrics[METRIC_GPU] = gpu_ms;
    sample.metrics[METRIC_FRAME] = fmax(cpu_ms, gpu_ms);
    return sample;
}

// Round i takes i times `step` longer.
static inline void add_rounds(CaseResult *measured, int rounds, double cpu_ms, double gpu_ms, double step) {
    for (int i = 0; i < rounds; i++) {
        Sample sample = sample_of(cpu_ms + i * step, gpu_ms + i * step);
        result_add_sample(measured, &sample);
    }
}

static inline void assert_near(double value, double expected) {
    if (!(fabs(value - expected) <= 1e-5 * fabs(expected)))
        fail_msg("%.9g is not %.9g", value, expected);
}

static inline void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%s", part, text);
}
