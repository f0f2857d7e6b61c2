// A result that could be read can be written, and read again.
#include "fuzz.h"

#include "options/json.h"
#include "result/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Error error;
    Result first, second;
    cJSON *json = json_parse(text, size, &error);
    if (json && result_from_json(json, &first, &error)) {
        cJSON *written = result_to_json(&first);
        fuzz_require(result_from_json(written, &second, &error));
        result_finish(&second);
        cJSON_Delete(written);
        result_finish(&first);
    }
    cJSON_Delete(json);
    free(text);
    return 0;
}
