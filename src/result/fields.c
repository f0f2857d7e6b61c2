#include "result/fields.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "options/json.h"
#include "options/word.h"
#include "result/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIELD(name, field_kind, type, member)                                                                \
    .key = (name), .kind = FIELD_##field_kind, .offset = offsetof(type, member),                             \
    .size = sizeof(((type *)0)->member)

// clang-format off
const Field result_fields[] = {
    {FIELD("dcbench", CHARS, Result, version), .help = "The version that measured."},
    {FIELD("complete", SWITCH, Result, complete), .help = "False if the run was interrupted."},
    {FIELD("dry_run", SWITCH, Result, dry_run), .help = "True if the cases were only resolved."},
    {FIELD("in_process", SWITCH, Result, in_process), .help = "True if the rounds were not fresh processes."},
    {FIELD("date", CHARS, Result, date), .help = "The start of the run, in UTC."},
    {FIELD("command", TEXT, Result, command), .help = "The command line, without folders and unrelated variables."},
    {FIELD("missing_shards", TEXT, Result, missing_shards), .sparse = true,
     .help = "The shards that dcbench report did not find when it merged the others."},
    {FIELD("wall_s", FIGURE, Result, wall_s), .sparse = true, .help = "Seconds that the run took."},
    {FIELD("fps_cap", FIGURE, Result, fps_cap), .help = "The frame rate that the run was paced to; 0 if none."},
    {0},
};
const Field measurement_fields[] = {
    {FIELD("version", COUNT32, Measurement, version), .help = "Of the method; figures of two versions differ."},
    {FIELD("frames", FIGURE, Measurement, frames), .help = "--frames; null if dcbench chose."},
    {FIELD("warmup", FIGURE, Measurement, warmup), .help = "--warmup; null if it ran until frames were steady."},
    {FIELD("duration_s", FIGURE, Measurement, duration_s), .help = "--duration; null if not given."},
    {FIELD("instructions", SWITCH, Measurement, counts_instructions), .help = "True if it counted, and timed nothing."},
    {0},
};
const Field host_fields[] = {
    {FIELD("cpu", CHARS, Host, cpu), .help = "The processor's model."},
    {FIELD("cores", COUNT32, Host, cores), .help = "Cores that the run could use, by affinity and quota."},
    {FIELD("core_list", CHARS, Host, core_list), .sparse = true, .help = "Which cores it ran on, such as 0-3,8."},
    {FIELD("os", CHARS, Host, os), .help = "Kernel, release and architecture."},
    {FIELD("governor", CHARS, Host, governor), .help = "The CPU frequency governor, or Windows' power plan."},
    {FIELD("load", FIGURE, Host, load), .help = "The one-minute load average at the start."},
    {0},
};
const Field case_fields[] = {
    {FIELD("name", TEXT, CaseResult, spec.name), .help = "scene/case/key=value,...; comparisons match on it."},
    {FIELD("status", CHOICE, CaseResult, status), .choices = status_names, .help = "Whether it was measured."},
    {FIELD("reason", TEXT, CaseResult, reason), .help = "Why it was skipped or failed."},
    {FIELD("scene", TEXT, CaseResult, spec.scene), .sparse = true, .help = "The scene's name."},
    {FIELD("label", TEXT, CaseResult, spec.label), .sparse = true, .help = "The entry of the scene's cases."},
    {FIELD("overrides", TEXT, CaseResult, overrides), .sparse = true, .help = "The flags that were laid over its scene."},
    {FIELD("question", TEXT, CaseResult, spec.question), .sparse = true, .help = "The scene's description."},
    {FIELD("baseline", TEXT, CaseResult, spec.baseline), .sparse = true, .help = "The case that it is shown against."},
    {FIELD("rule", TEXT, CaseResult, spec.rule), .sparse = true, .help = "What it tests against its baseline."},
    {FIELD("call", TEXT, CaseResult, spec.call), .sparse = true, .help = "The Vulkan calls that it repeats, if it is no frame."},
    {FIELD("list_digest", HASH, CaseResult, list_digest), .sparse = true, .help = "Of the scene's list of draws."},
    {0},
};
const Field measured_fields[] = {
    {FIELD("interval_level", FIGURE, CaseResult, interval_level),
     .help = "The chance that a metric's low and high enclose its true value; null for one round."},
    {FIELD("run", HASH, CaseResult, run), .sparse = true, .help = "Cases that have it in common shared their rounds."},
    {FIELD("clock_ghz", FIGURE, CaseResult, clock_ghz), .sparse = true, .help = "The processor's clock rate for the CPU's times."},
    {FIELD("frames", COUNT64, CaseResult, frames), .help = "Measured frames of the main loop, over all rounds."},
    {FIELD("dropped_timestamps", COUNT32, CaseResult, bad_timestamps),
     .help = "Those of them whose timestamps were wrong, and are not in gpu_ms."},
    {FIELD("unsteady_rounds", COUNT32, CaseResult, unsteady_rounds), .help = "Rounds whose warm-up ran out of time."},
    {FIELD("measuring_s", FIGURE, CaseResult, measuring_s), .help = "Seconds of warm-up and measured frames."},
    {FIELD("peak_resident_bytes", COUNT64, CaseResult, peak_resident_bytes), .help = "The worker's memory while it drew this case."},
    {0},
};
const Field device_fields[] = {
    {FIELD("name", CHARS, DeviceInfo, name), .help = "As the driver gives it."},
    {FIELD("type", CHOICE, DeviceInfo, type), .choices = device_type_names, .help = "The kind of device."},
    {FIELD("driver", CHARS, DeviceInfo, driver), .help = "The driver's name and version."},
    {FIELD("driver_id", HASH, DeviceInfo, driver_id), .sparse = true,
     .help = "A digest of the driver's UUIDs and version, which tells two builds apart."},
    {FIELD("api", CHARS, DeviceInfo, api), .help = "The Vulkan version."},
    {FIELD("index", COUNT32, DeviceInfo, index), .help = "In the loader's order."},
    {0},
};
const Field picture_fields[] = {
    {FIELD("hash", HASH, Picture, hash), .help = "Of the pixels; comparable only on one driver."},
    {FIELD("verified", SWITCH, Picture, verified), .help = "It matched the plainest rendering."},
    {FIELD("primitives_counted", SWITCH, Picture, primitives_counted),
     .help = "The device counted the triangles too, and they matched."},
    {FIELD("overdraw", FIGURE, Picture, overdraw), .help = "Fragment shader invocations per pixel."},
    {FIELD("difference", FIGURE, Picture, difference), .help = "Mean error against full quality, 0 to 1."},
    {0},
};
const Field traffic_fields[] = {
    {FIELD("tiler_bytes", FIGURE, Traffic, tiler_bytes), .help = "Modelled bytes per frame on a tile-based GPU."},
    {FIELD("immediate_bytes", FIGURE, Traffic, immediate_bytes),
     .help = "Modelled bytes per frame on an immediate-mode GPU."},
    {0},
};
const Field metric_fields[] = {
    {FIELD("value", FIGURE, Metric, value), .help = "The median over rounds; for frame_ms, fps and fps_low, that of all their frames."},
    {FIELD("low", FIGURE, Metric, low), .help = "The lower end of its interval."},
    {FIELD("high", FIGURE, Metric, high), .help = "The upper end."},
    {FIELD("drift", FIGURE, Metric, drift), .sparse = true,
     .help = "The share of the value that low and high allow for the machine's drift, that of its clock aside."},
    {FIELD("p99", FIGURE, Metric, p99), .help = "The 99th percentile of single frames; the median over rounds."},
    {FIELD("reason", TEXT, Metric, reason), .sparse = true, .help = "Why the value is null."},
    {0},
};
// clang-format on

static cJSON *field_json(const Field *field, const void *member) {
    char hash[17];
    switch (field->kind) {
    case FIELD_TEXT:
        return json_text(*(char *const *)member);
    case FIELD_CHARS:
        return json_text(member);
    case FIELD_SWITCH:
        return cJSON_CreateBool(*(const bool *)member);
    case FIELD_COUNT32:
        return cJSON_CreateNumber(*(const uint32_t *)member);
    case FIELD_COUNT64:
        return *(const uint64_t *)member == COUNT_UNKNOWN
                   ? cJSON_CreateNull()
                   : cJSON_CreateNumber((double)*(const uint64_t *)member);
    case FIELD_FIGURE:
        return json_figure(*(const double *)member);
    case FIELD_HASH:
        snprintf(hash, sizeof hash, "%016" PRIx64, *(const uint64_t *)member);
        return json_text(*(const uint64_t *)member ? hash : NULL);
    default:
        return json_text(field->choices[*(const unsigned *)member]);
    }
}

cJSON *field_write(const Field *field, const void *owner, cJSON *object) {
    cJSON *value = field_json(field, (const char *)owner + field->offset);
    if (field->sparse && cJSON_IsNull(value))
        cJSON_Delete(value);
    else
        json_put(object, field->key, value);
    return object;
}

cJSON *fields_write(const Field *fields, const void *owner, cJSON *object) {
    for (; fields->key; fields++)
        field_write(fields, owner, object);
    return object;
}

static const char *after_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static bool read_number(const cJSON *value, double limit, bool whole, double *number, Error *error) {
    *number = cJSON_IsNumber(value) ? value->valuedouble : NAN;
    if (cJSON_IsString(value)) {
        char *end;
        double parsed = strtod(value->valuestring, &end);
        if (*end == ',' && isdigit((unsigned char)end[1]))
            return error_set(error, "\"%s\" has a comma; write numbers as 1234.5", value->valuestring);
        if (end != value->valuestring && !*after_spaces(end))
            *number = parsed;
    }
    if (!(*number >= 0 && *number <= limit) || (whole && *number != floor(*number)))
        return error_set(error, "must be a %snumber from 0 to %.10g", whole ? "whole " : "", limit);
    return true;
}

static bool read_choice(const char *const *choices, const cJSON *value, unsigned *choice, Error *error) {
    char *word = word_trim(cJSON_IsString(value) ? value->valuestring : "", SIZE_MAX);
    int index = word_index(choices, word);
    free(word);
    *choice = (unsigned)MAX(index, 0);
    return index >= 0 || error_set(error, "must be %s", word_list(choices).text);
}

static bool read_switch(const cJSON *value, bool *on, Error *error) {
    static const char *const words[] = {"false", "true", NULL};
    unsigned choice = cJSON_IsTrue(value) != 0;
    bool read = cJSON_IsBool(value) || read_choice(words, value, &choice, error);
    *on = choice;
    return read;
}

static bool read_text(const Field *field, const cJSON *value, void *member, Error *error) {
    if (!cJSON_IsString(value))
        return error_set(error, "must be text in quotes");
    const char *text = value->valuestring;
    if (field->kind == FIELD_CHARS) {
        utf8_store(member, field->size, text);
    } else if (field->kind == FIELD_TEXT) {
        *(char **)member = *text ? text_copy(text) : NULL;
    } else {
        // A hash is only ever tested for equality, so any text can stand for one.
        char *end;
        uint64_t hash = strtoull(text, &end, 16);
        *(uint64_t *)member = *after_spaces(end) ? hash_bytes(text, strlen(text), 0) : hash;
    }
    return true;
}

static bool read_value(const Field *field, const cJSON *value, void *member, Error *error) {
    double number;
    switch (field->kind) {
    case FIELD_SWITCH:
        return read_switch(value, member, error);
    case FIELD_COUNT32:
        if (!read_number(value, UINT32_MAX, true, &number, error))
            return false;
        *(uint32_t *)member = (uint32_t)number;
        return true;
    case FIELD_COUNT64:
        if (!read_number(value, 1e15, true, &number, error))
            return false;
        *(uint64_t *)member = (uint64_t)number;
        return true;
    case FIELD_FIGURE:
        return read_number(value, 1e15, false, member, error);
    case FIELD_CHOICE:
        return read_choice(field->choices, value, member, error);
    default:
        return read_text(field, value, member, error);
    }
}

bool field_read(const Field *field, const cJSON *value, void *owner, Error *error) {
    return !value || cJSON_IsNull(value) || read_value(field, value, (char *)owner + field->offset, error) ||
           error_prefix(error, "%s", field->key);
}

bool fields_read(const Field *fields, const cJSON *object, void *owner, Error *error) {
    for (; fields->key; fields++)
        if (!field_read(fields, json_member(object, fields->key), owner, error))
            return false;
    return true;
}
