#include "base/json_build.h"

#include "base/containers.h"
#include "base/text.h"

#include <math.h>

static void *allocate(size_t bytes) {
    return memory_resize(NULL, bytes, 1);
}

void json_check_allocations(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
}

double json_rounded(double value) {
    // Whole numbers keep all their digits.
    if (!(fabs(value) < 1e6) || fabs(value) < 1e-15)
        return round(value);
    double scale = 1;
    while (fabs(value) * scale < 1e5)
        scale *= 10;
    return round(value * scale) / scale;
}

cJSON *json_figure(double value) {
    return isfinite(value) ? cJSON_CreateNumber(json_rounded(value)) : cJSON_CreateNull();
}

cJSON *json_put(cJSON *object, const char *key, cJSON *value) {
    cJSON_AddItemToObjectCS(object, key, value);
    return value;
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

cJSON *json_text(const char *text) {
    if (!text || !*text)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateString(text);
    for (char *next = json->valuestring; *next;) {
        unsigned point;
        size_t length = utf8_decode(next, &point);
        if (!length)
            *next++ = '?';
        next += length;
    }
    return json;
}

cJSON *json_texts(char *const *texts) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < arrlenu(texts); i++)
        cJSON_AddItemToArray(array, *texts[i] ? json_text(texts[i]) : cJSON_CreateString(""));
    return array;
}

void json_print(Stream *out, const cJSON *json) {
    char *text = cJSON_Print(json);
    if (!text)
        fatal("out of memory");
    stream_put(out, text);
    cJSON_free(text);
}

void json_print_file(Stream *out, cJSON *json) {
    json_print(out, json);
    stream_put_char(out, '\n');
    cJSON_Delete(json);
}
