#include "result/label.h"

#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "options/word.h"

#include <stdint.h>

bool label_check(const char *assignment, Error *error) {
    size_t length = strcspn(assignment, "=");
    return (assignment[length] && strspn(assignment, " ") < length) ||
           error_set(error, "expected KEY=VALUE, such as commit=3f2a1c, not '%s'",
                     word_excerpt(assignment).text);
}

// Takes the strings.
static void put_label(Label **labels, char *key, char *value) {
    utf8_make_printable(key, false);
    utf8_make_printable(value, false);
    for (Label *label = *labels; label < *labels + arrlenu(*labels); label++)
        if (!strcmp(label->key, key)) {
            free(key);
            free(label->value);
            label->value = value;
            return;
        }
    arrput(*labels, ((Label){key, value}));
}

void label_list_set(Label **labels, const char *assignment) {
    size_t length = strcspn(assignment, "=");
    put_label(labels, word_trim(assignment, length), word_trim(assignment + length + 1, SIZE_MAX));
}

const char *label_list_find(const Label *labels, const char *key) {
    for (size_t i = 0; i < arrlenu(labels); i++)
        if (!strcmp(labels[i].key, key))
            return labels[i].value;
    return NULL;
}

bool label_list_equal(const Label *left, const Label *right) {
    bool equal = arrlenu(left) == arrlenu(right);
    for (size_t i = 0; equal && i < arrlenu(left); i++) {
        const char *other = label_list_find(right, left[i].key);
        equal = other && !strcmp(other, left[i].value);
    }
    return equal;
}

void label_list_free(Label *labels) {
    for (size_t i = 0; i < arrlenu(labels); i++) {
        free(labels[i].key);
        free(labels[i].value);
    }
    arrfree(labels);
}

cJSON *label_list_to_json(const Label *labels) {
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < arrlenu(labels); i++)
        cJSON_AddStringToObject(object, labels[i].key, labels[i].value);
    return object;
}

// A label that was added with jq may well be a number.
bool label_list_from_json(const cJSON *object, Label **labels, Error *error) {
    const cJSON *item;
    if (cJSON_GetArraySize(object) > LIMIT_LABELS)
        return error_set(error, "labels: more than the limit of %d", LIMIT_LABELS);
    cJSON_ArrayForEach (item, object) {
        if (!cJSON_IsString(item) && !cJSON_IsNumber(item))
            return error_set(error, "labels: %s: must be text in quotes", word_excerpt(item->string).text);
        put_label(labels, text_copy(item->string),
                  cJSON_IsString(item) ? text_copy(item->valuestring)
                                       : text_format("%.15g", item->valuedouble));
    }
    return true;
}
