#include "options/assignment.h"

#include "base/containers.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// A group may have no objects, which removes it.
static Option row_of(const Assignment *assignment) {
    Option row = *assignment->option;
    if (assignment->group != WHOLE_FRAME && OPTION_IS(&row, draws))
        row.min = 0;
    return row;
}

static bool add_value(Assignment *assignment, const Options *holder, Error *error) {
    ValueText value = option_text(assignment->option, holder);
    if (arrlen(assignment->values) == LIMIT_CASES)
        return error_set(error, "the list is longer than the limit of %d cases", LIMIT_CASES);
    arrput(assignment->values, value);
    return true;
}

static int compare_values(const void *left, const void *right) {
    return strcmp(((const ValueText *)left)->text, ((const ValueText *)right)->text);
}

static bool check_distinct(const Assignment *assignment, Error *error) {
    size_t count = arrlenu(assignment->values);
    ValueText *sorted = memory_copy(assignment->values, count, sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_values);
    bool distinct = true;
    for (size_t i = 1; i < count && distinct; i++)
        if (!compare_values(&sorted[i - 1], &sorted[i]))
            distinct = error_set(error, "%s is in the list twice, which would give two cases one name",
                                 sorted[i].text);
    free(sorted);
    return distinct;
}

static bool add_text(Assignment *assignment, const char *text, Error *error) {
    if (arrlen(assignment->values) && text[0] == '0' && isdigit((unsigned char)text[1]))
        return error_set(error, "',%s' looks like a decimal comma or a thousands separator",
                         word_excerpt(text).text);
    Options holder = {0};
    return option_set(assignment->option, &holder, text, error) && add_value(assignment, &holder, error);
}

// "1..8" stands for each count from the one to the other that the option takes.
static bool add_span(Assignment *assignment, char *text, char *dots, Error *error) {
    const Option *option = assignment->option;
    Options low = {0}, high = {0};
    *dots = 0;
    if (!option_set(option, &low, text, error) || !option_set(option, &high, dots + 2, error))
        return false;
    uint64_t first = option_whole(option, &low), last = option_whole(option, &high);
    if (first > last || (option->zero_word && !first))
        return error_set(error, "'%s..%s' is not valid: expected two numbers, the smaller one first",
                         word_excerpt(text).text, word_excerpt(dots + 2).text);
    for (uint64_t count = first; count <= last;
         count += option->power_of_two ? count : MAX(option->multiple_of, 1)) {
        char number[24];
        snprintf(number, sizeof number, "%u", (uint32_t)count);
        if (!add_text(assignment, number, error))
            return false;
    }
    return true;
}

static bool add_texts(Assignment *assignment, const char *list, Error *error) {
    for (const char *at = list;; at++) {
        size_t length = strcspn(at, ",");
        char *text = word_trim(at, length);
        char *dots = assignment->option->kind == KIND_COUNT ? strstr(text, "..") : NULL;
        bool added = dots ? add_span(assignment, text, dots, error) : add_text(assignment, text, error);
        free(text);
        if (!added) {
            if (strchr(list, ',') && isdigit((unsigned char)*list))
                error_format(error,
                             "%s; a comma separates the values of a sweep, so write decimals with a "
                             "point and thousands without a comma",
                             error->text);
            return false;
        }
        at += length;
        if (!*at)
            return check_distinct(assignment, error);
    }
}

bool assignments_add_flag(Assignment **assignments, const Option *option, const char *text, Error *error) {
    for (size_t i = 0; i < arrlenu(*assignments); i++)
        if ((*assignments)[i].option == option) {
            arrfree((*assignments)[i].values);
            arrdel(*assignments, i);
        }
    Assignment assignment = {
        .option = option, .group = WHOLE_FRAME, .swept = strchr(text, ',') || strstr(text, "..")};
    arrput(*assignments, assignment);
    return add_texts(&arrlast(*assignments), text, error);
}

bool assignments_add_json(Assignment **assignments, const Option *option, int group, const cJSON *value,
                          const cJSON **fault, Error *error) {
    arrput(*assignments, ((Assignment){.option = option, .group = group, .swept = cJSON_IsArray(value)}));
    Assignment *assignment = &arrlast(*assignments);
    Option row = row_of(assignment);
    *fault = value;
    if (assignment->swept && !value->child)
        return error_set(error, "the list is empty; give at least one value");
    const cJSON *item = assignment->swept ? value->child : value;
    for (; item; item = assignment->swept ? item->next : NULL) {
        Options holder = {0};
        *fault = item;
        if (!option_set_json(&row, &holder, item, error) || !add_value(assignment, &holder, error))
            return false;
    }
    *fault = value;
    return check_distinct(assignment, error);
}

void assignments_free(Assignment *assignments) {
    for (size_t i = 0; i < arrlenu(assignments); i++)
        arrfree(assignments[i].values);
    arrfree(assignments);
}

void assignment_apply(const Assignment *assignment, size_t index, Options *options) {
    Option row = row_of(assignment);
    Error error;
    if (!option_set(&row, options, assignment->values[index].text, &error))
        fatal("%s does not read back: %s", row.name, error.text);
}
