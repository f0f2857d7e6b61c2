#include "result/answer.h"

#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "options/json.h"

static const char *text_at(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(json_member(object, key));
    return text ? text : "";
}

bool answer_is_verdict(const cJSON *json) {
    return *text_at(json, "verdict") && cJSON_IsObject(json_member(json, "base")) &&
           cJSON_IsObject(json_member(json, "new"));
}

bool answer_failed_gate(const cJSON *json) {
    return cJSON_IsTrue(json_member(json, "failed_gate")) || !strcmp(text_at(json, "verdict"), "regression");
}

static bool is_notable(const cJSON *judged) {
    const char *verdict = text_at(judged, "verdict");
    return *verdict && strcmp(verdict, "same") != 0;
}

static void put_changes(Stream *out, const cJSON *parts) {
    const cJSON *part;
    cJSON_ArrayForEach (part, parts) {
        if (!part->string || !is_notable(part) || !strcmp(text_at(part, "verdict"), "inconclusive"))
            continue;
        stream_printf(out, "; %s: %s", part->string, text_at(part, "verdict"));
        if (cJSON_IsNumber(json_member(part, "ratio")))
            stream_printf(out, ", ratio %.3f", json_member(part, "ratio")->valuedouble);
    }
}

static void add_verdicts(const cJSON *json, char ***sentences) {
    arrput(*sentences, text_format("The new side. Verdict: %s.", text_at(json, "verdict")));
    const cJSON *cases = json_member(json, "cases"), *judged;
    cJSON_ArrayForEach (judged, cases) {
        if (!is_notable(judged))
            continue;
        Stream text;
        stream_printf(stream_open(&text), "%s: %s", text_at(judged, "name"), text_at(judged, "verdict"));
        if (*text_at(judged, "reason"))
            stream_printf(&text, "; %s", text_at(judged, "reason"));
        put_changes(&text, json_member(judged, "metrics"));
        put_changes(&text, json_member(judged, "counts"));
        arrput(*sentences, stream_close(&text));
    }
}

static void add_capacities(const cJSON *list, double budget_ms, char ***sentences) {
    const cJSON *found;
    cJSON_ArrayForEach (found, list) {
        const cJSON *objects = json_member(found, "objects");
        const char *reason = text_at(found, "reason");
        if (cJSON_IsNumber(objects))
            arrput(*sentences, text_format("%s: %.0f objects %s %g ms%s%s.", text_at(found, "name"),
                                           objects->valuedouble, *reason ? "came nearest to" : "fit in",
                                           budget_ms, *reason ? "; " : "", reason));
    }
}

const char *answer_describe(const cJSON *json, char ***sentences) {
    const cJSON *diagnosis = json_member(json, "diagnosis"), *capacity = json_member(json, "capacity"), *line;
    if (answer_is_verdict(json)) {
        add_verdicts(json, sentences);
        return "the intervals of the verdicts, and outside table, markdown and html the verdicts too";
    }
    if (cJSON_IsArray(capacity)) {
        add_capacities(capacity, cJSON_GetNumberValue(json_member(json, "budget_ms")), sentences);
        return "capacity's price list, and outside table, markdown and html its answer too";
    }
    if (!cJSON_IsArray(diagnosis))
        return NULL;
    cJSON_ArrayForEach (line, diagnosis) {
        if (cJSON_IsString(line))
            arrput(*sentences, text_copy(line->valuestring));
    }
    return "diagnose's experiments and causes, and outside table, markdown and html its answer too";
}
