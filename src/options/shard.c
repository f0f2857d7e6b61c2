#include "options/shard.h"

#include "options/assignment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool shard_read(const char *text, Shard *shard, Error *error) {
    static const Option row = {.kind = KIND_COUNT, .min = 1, .max = LIMIT_CASES};
    *shard = (Shard){0};
    size_t slash = strcspn(text, "/");
    char *first = word_trim(text, slash);
    bool valid = text[slash] && option_set(&row, &shard->number, first, error) &&
                 option_set(&row, &shard->count, text + slash + 1, error) && shard->number <= shard->count;
    free(first);
    return valid || error_set(error, "'%s' is not valid: expected K/N with K from 1 to N, such as 2/4",
                              word_excerpt(text).text);
}

Phrase shard_text(Shard shard) {
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%u/%u", shard.number, shard.count);
    return phrase;
}
