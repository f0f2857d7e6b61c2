#include "report/escape.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Line separators, overrides and isolates of direction, and two that XML forbids.
static bool is_disruptive(unsigned point) {
    return (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069) || point == 0xfffe ||
           point == 0xffff;
}

char *escape_controls(char *text) {
    for (char *next = text; *next; next++) {
        unsigned point;
        if (*next == '\n' || *next == '\r' || *next == '\t')
            *next = ' ';
        else if ((*next & 0x80) && utf8_decode(next, &point) && is_disruptive(point))
            memset(next, '?', 3);
    }
    utf8_make_printable(text, false);
    return text;
}

static char *plain_copy(const char *text) {
    return escape_controls(text_copy(text ? text : ""));
}

static const char *entity(char character) {
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    default:
        return "&#39;";
    }
}

void escape_xml(Stream *out, const char *text) {
    char *plain = plain_copy(text);
    for (const char *next = plain; *next;) {
        size_t length = strcspn(next, "&<>\"'");
        stream_write(out, next, length);
        next += length;
        if (*next)
            stream_put(out, entity(*next++));
    }
    free(plain);
}

// `digits` is the number of digits that `line` starts with.
static bool is_markup(const char *line, const char *at, size_t digits) {
    bool ends_word = at[1] == ' ' || !at[1];
    switch (*at) {
    case '_':
        return at == line || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    case '-':
    case '+':
        return at == line && at[1] && (at[1] == ' ' || !line[strspn(line, "- ")]);
    case '.':
        return (digits && at == line + digits && ends_word) || (at >= line + 3 && !strncmp(at - 3, "www", 3));
    case ')':
        return digits && at == line + digits && ends_word;
    case ':':
        return at[1] == '/';
    default:
        return strchr("\\`*[]|~#$", *at);
    }
}

void escape_markdown(Stream *out, const char *text) {
    char *plain = plain_copy(text);
    const char *line = plain + strspn(plain, " ");
    size_t digits = strspn(line, "0123456789");
    for (const char *at = line; *at; at++) {
        if (strchr("&<>", *at)) {
            stream_put(out, entity(*at));
            continue;
        }
        if (is_markup(line, at, digits))
            stream_put_char(out, '\\');
        stream_put_char(out, *at);
        // A word joiner, so that a pull request's comment notifies nobody.
        if (*at == '@' && isalnum((unsigned char)at[1]))
            stream_put(out, "&#8288;");
    }
    free(plain);
}

static bool starts_formula(const char *text) {
    text += strspn(text, " ");
    if (*text == '+' || *text == '-')
        return text[1 + strspn(text + 1, "0123456789.%")];
    return *text == '=' || *text == '@';
}

void escape_csv(Stream *out, const char *text) {
    char *plain = plain_copy(text);
    // Spreadsheets of many countries split at semicolons, and take no notice of quotes inside such a field.
    const char *quote = strpbrk(plain, ",;\"") ? "\"" : "";
    stream_printf(out, "%s%s", quote, starts_formula(plain) ? "'" : "");
    for (const char *at = plain; *at; at++) {
        stream_put_char(out, *at);
        if (*at == '"')
            stream_put_char(out, '"');
        else if (*at == ';' && starts_formula(at + 1))
            stream_put_char(out, '\'');
    }
    stream_put(out, quote);
    free(plain);
}
