// What a user says about a result, such as its commit.
#pragma once

#include "base/error.h"

#include <cJSON.h>

// A result's labels are a growable array (base/containers.h) that owns its strings, with each key once.
typedef struct {
    char *key, *value;
} Label;

enum { LIMIT_LABELS = 100 };

// Whether the text is KEY=VALUE.
bool label_check(const char *assignment, Error *error);
// Replaces the value of a key that is there already.
void label_list_set(Label **labels, const char *assignment);
// NULL if there is none.
const char *label_list_find(const Label *labels, const char *key);
bool label_list_equal(const Label *left, const Label *right);
void label_list_free(Label *labels);

cJSON *label_list_to_json(const Label *labels);
bool label_list_from_json(const cJSON *object, Label **labels, Error *error);
