// The plain members of a result's JSON objects. Writing, reading and the schema all come from these tables.
#pragma once

#include "base/error.h"

#include <cJSON.h>
#include <stddef.h>

typedef enum {
    FIELD_TEXT,    // char *, owned; NULL is null.
    FIELD_CHARS,   // char[size]; empty is null.
    FIELD_SWITCH,  // bool
    FIELD_COUNT32, // uint32_t
    FIELD_COUNT64, // uint64_t; COUNT_UNKNOWN is null.
    FIELD_FIGURE,  // double, not negative; NAN is null.
    FIELD_HASH,    // uint64_t, as text; zero is null.
    FIELD_CHOICE,  // An enum that indexes `choices`.
} FieldKind;

typedef struct {
    const char *key; // NULL ends a table.
    FieldKind kind;
    size_t offset, size;
    const char *help;
    const char *const *choices;
    bool sparse; // Left out when null.
} Field;

extern const Field result_fields[];      // Of Result.
extern const Field measurement_fields[]; // Of Measurement.
extern const Field host_fields[];        // Of Host.
extern const Field case_fields[];        // Of CaseResult: what a dry run has too.
extern const Field measured_fields[];    // Of CaseResult: what only a measured case has.
extern const Field device_fields[];      // Of DeviceInfo.
extern const Field picture_fields[];     // Of Picture.
extern const Field traffic_fields[];     // Of Traffic.
extern const Field metric_fields[];      // Of Metric.

// Both give `object`.
cJSON *field_write(const Field *field, const void *owner, cJSON *object);
cJSON *fields_write(const Field *fields, const void *owner, cJSON *object);

// A value that is absent or null leaves the owner as it is. The error names the key.
bool field_read(const Field *field, const cJSON *value, void *owner, Error *error);
bool fields_read(const Field *fields, const cJSON *object, void *owner, Error *error);
