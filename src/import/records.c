#include "import/records.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 256 << 10, ENVELOPE_BYTES = 48 };

// The converter's messages share standard output with its records.
static const char log_mark[] = "[gfxrecon] ";
static const char spaces[] = " \t\r\n";

// Drops what was consumed, and appends a chunk.
static bool read_more(Records *records, Error *error) {
    records->size -= records->at;
    if (records->at)
        memmove(records->text, records->text + records->at, records->size);
    records->at = 0;
    if (records->size + CHUNK_BYTES >= records->room) {
        records->room = 2 * (records->size + CHUNK_BYTES);
        records->text = memory_resize(records->text, records->room, 1);
    }
    size_t got = fread(records->text + records->size, 1, CHUNK_BYTES, records->stream);
    records->size += got;
    records->text[records->size] = 0;
    records->drained = got < CHUNK_BYTES;
    return !ferror(records->stream) || error_set(error, "%s", error_system_text(errno));
}

// Passes over spaces and the converter's messages.
static char *skip_log(Records *records, char *at) {
    while (text_starts_with(at += strspn(at, spaces), log_mark)) {
        const char *message = at + strlen(log_mark);
        records->cut_off |= text_starts_with(message, "WARNING - Incomplete block") ||
                            text_starts_with(message, "ERROR - Failed to read");
        at += strcspn(at, "\n");
    }
    return at;
}

static const char *wrong_form(const char *text) {
    if (text_starts_with(text, GFXR_MAGIC))
        return "this is a binary capture; give its path, so that gfxrecon-convert can read it";
    if (text_starts_with(text, "\x1f\x8b"))
        return "this is compressed; use: zcat FILE | dcbench import -";
    if (text_starts_with(text, "\xfd"
                               "7zXZ"))
        return "this is compressed; use: xzcat FILE | dcbench import -";
    if (text_has_utf16_mark(text))
        return UTF16_ADVICE;
    return "not a GFXReconstruct capture: expected a .gfxr file, or the JSON that gfxrecon-convert makes of "
           "one";
}

static bool start(Records *records, Error *error) {
    records->started = true;
    if (!read_more(records, error))
        return false;
    if (!records->size)
        return error_set(error, "it is empty, so not a GFXReconstruct capture");
    records->at = (size_t)(text_after_mark(records->text) - records->text);
    const char *first = skip_log(records, records->text + records->at);
    if (*first != '[' && *first != '{')
        return error_set(error, "%s", wrong_form(first));
    records->array_open = *first == '[';
    // A brace alone on its line: the records were indented, as by jq.
    records->in_memory = records->array_open || first[1] == '\n' || first[1] == '\r';
    while (records->in_memory && !records->drained && records->size <= LIMIT_ARRAY_BYTES)
        if (!read_more(records, error))
            return false;
    if (records->size > LIMIT_ARRAY_BYTES)
        return error_set(error,
                         "a capture as one JSON document is limited to %d MiB; JSON Lines have no limit: "
                         "gfxrecon-convert --format jsonl CAPTURE.gfxr",
                         LIMIT_ARRAY_BYTES >> 20);
    if (records->array_open)
        records->at = (size_t)(skip_log(records, records->text + records->at) + 1 - records->text);
    return true;
}

// Version 0.9 prints floats with printf, so that an unused half of a clear value can come out as nan.
static void zero_non_numbers(char *line) {
    for (char *at = line; (at = strpbrk(at, ":,[-")); at++)
        if (text_starts_with(at + 1, "nan") || text_starts_with(at + 1, "inf"))
            memcpy(at + 1, (const char[]){'0', ' ', ' '}, 3);
}

// Looks only where the converter puts the name: {"index":1,"function":{"name":"vkCmdDraw",...
static bool is_skimmed(const Records *records, char *line, size_t length) {
    static const char name_mark[] = "{\"name\":\"";
    char *name = memchr(line + 1, '{', MIN(length - 1, ENVELOPE_BYTES));
    if (!name || !text_starts_with(name, name_mark))
        return false;
    name += strlen(name_mark);
    char *quote = strchr(name, '"');
    if (!quote)
        return false;
    *quote = 0;
    bool skimmed = records->skim(records->context, name, quote + 1);
    *quote = '"';
    return skimmed;
}

static bool parse_line(Records *records, char *line, size_t length, bool whole, cJSON **record) {
    char *first = *line == '{' ? line : skip_log(records, line);
    length -= (size_t)(first - line);
    while (length && (first[length - 1] == '\r' || first[length - 1] == ' '))
        length--;
    if (!length)
        return true;
    // Version 0.9 does not escape the header's path.
    if (whole && first[length - 1] == '}' &&
        (text_starts_with(first, "{\"header\":") || is_skimmed(records, first, length)))
        return true;
    const char *end = first;
    *record = cJSON_ParseWithLengthOpts(first, length, &end, false);
    if (!*record) {
        zero_non_numbers(first);
        *record = cJSON_ParseWithLengthOpts(first, length, &end, false);
    }
    if (cJSON_IsObject(*record) && (end == first + length || !*skip_log(records, first + (end - first))))
        return true;
    cJSON_Delete(*record);
    *record = NULL;
    return false;
}

static bool next_line(Records *records, cJSON **record, Error *error) {
    for (size_t searched = 0; !*record;) {
        char *line = records->text + records->at;
        size_t left = records->size - records->at;
        char *newline = memchr(line + searched, '\n', left - searched);
        size_t length = newline ? (size_t)(newline - line) : left;
        if (length > LIMIT_RECORD_BYTES)
            return error_set(error, "line %zu is longer than the limit of %d MiB", records->lines + 1,
                             LIMIT_RECORD_BYTES >> 20);
        searched = newline ? 0 : left;
        if (!newline && !records->drained) {
            if (!read_more(records, error))
                return false;
            continue;
        }
        if (!left)
            return true;
        line[length] = 0;
        records->at += length + (newline != NULL);
        records->lines++;
        searched = 0;
        if (parse_line(records, line, length, newline, record))
            continue;
        if (*skip_log(records, records->text + records->at) || !records->drained)
            return error_set(error, "line %zu is not a JSON object: the capture is damaged", records->lines);
        records->cut_off = true;
    }
    return true;
}

static size_t line_of(const Records *records, const char *place) {
    size_t line = 1;
    for (const char *at = records->text; at < place; at++)
        line += *at == '\n';
    return line;
}

static bool next_element(Records *records, cJSON **record, Error *error) {
    char *first = skip_log(records, records->text + records->at);
    first = skip_log(records, first + (*first == ','));
    size_t left = records->size - (size_t)(first - records->text);
    if (!left || *first == ']') {
        records->cut_off |= !left && records->array_open;
        skip_log(records, first + (left > 0));
        return true;
    }
    const char *end = first;
    *record = cJSON_ParseWithLengthOpts(first, MIN(left, LIMIT_RECORD_BYTES), &end, false);
    records->at = (size_t)(end - records->text);
    if (cJSON_IsObject(*record))
        return true;
    // Damage has more objects after it; a cut has none.
    bool cut = !*record && (!*end || !strchr(end + 1, '{'));
    cJSON_Delete(*record);
    *record = NULL;
    records->cut_off |= cut;
    return cut || error_set(error, "line %zu is not part of a JSON object: not a capture, or a damaged one",
                            line_of(records, end));
}

bool records_next(Records *records, cJSON **record, Error *error) {
    *record = NULL;
    if (!records->started && !start(records, error))
        return false;
    return records->in_memory ? next_element(records, record, error) : next_line(records, record, error);
}

void records_finish(Records *records) {
    free(records->text);
    records->text = NULL;
}
