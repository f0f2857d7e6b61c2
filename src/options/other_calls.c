#include "options/other_calls.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/value.h"

bool call_name_is_valid(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    return text_starts_with(name, "vk") && !name[length] && length < sizeof(CallName);
}

CallName call_name_stem(const char *name) {
    CallName stem = {""};
    size_t length = strnlen(name, sizeof stem.text - 1);
    while (length && (name[length - 1] < 'a' || name[length - 1] > 'z'))
        length--;
    memcpy(stem.text, name, length);
    return stem;
}

bool other_calls_read(const JsonSource *scene, OtherCall **calls, Error *error) {
    static const Option count_row = {.kind = KIND_COUNT, .max = UINT32_MAX};
    const cJSON *member = json_member(scene->root, "other_calls");
    if (member && (!cJSON_IsObject(member) || cJSON_GetArraySize(member) > LIMIT_OTHER_CALLS))
        return json_error(scene, member, error,
                          "other_calls: expected up to %d counts, as {\"vkCmdDispatch\": 2}",
                          LIMIT_OTHER_CALLS);
    for (const cJSON *item = member ? member->child : NULL; item; item = item->next) {
        OtherCall call = {0};
        if (!call_name_is_valid(item->string))
            return json_error(scene, item, error, "other_calls: '%s' is not the name of a Vulkan function",
                              word_excerpt(item->string).text);
        if (!option_set_json(&count_row, &call.count, item, error))
            return json_error(scene, item, error, "%s: %s", item->string, error->text);
        utf8_store(call.name.text, sizeof call.name.text, item->string);
        if (call.count)
            arrput(*calls, call);
    }
    return true;
}

void other_calls_write(Stream *stream, const OtherCall *calls) {
    for (size_t i = 0; i < arrlenu(calls); i++)
        stream_printf(stream, "%s\n    \"%s\": %u", i ? "," : "  \"other_calls\": {", calls[i].name.text,
                      calls[i].count);
    stream_put(stream, arrlenu(calls) ? "\n  },\n" : "");
}
