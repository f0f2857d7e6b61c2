// Starts of table rows. Each fails to compile unless the field of ROW_OWNER has the kind's type.
#pragma once

#include "options/option.h"
#include "options/options.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ROW(field, row_kind, type)                                                                           \
    .name = #field, .kind = (row_kind),                                                                      \
    .offset = _Generic(((ROW_OWNER *)0)->field, type                                                         \
                       : offsetof(ROW_OWNER, field))
// NOLINTEND(bugprone-macro-parentheses)
#define BOUNDED(text, low, high) .initial = (text), .min = (low), .max = (high)

#define COUNT(field, text, low, high) ROW(field, KIND_COUNT, uint32_t), BOUNDED(text, low, high)
#define REAL(field, text, low, high) ROW(field, KIND_REAL, double), BOUNDED(text, low, high)
#define RANGE(field, text, low, high) ROW(field, KIND_RANGE, Range), BOUNDED(text, low, high)
#define SIZE(field, text, low, high) ROW(field, KIND_SIZE, Size), BOUNDED(text, low, high)
#define SWITCH(field, text) ROW(field, KIND_SWITCH, bool), .initial = (text)
#define TEXT(field, shown) ROW(field, KIND_TEXT, const char *), .value_name = (shown)
#define TEXTS(field, shown) ROW(field, KIND_TEXTS, const char **), .value_name = (shown)
// The choices are given as [VALUE] = "name", in the order of their values.
#define CHOICE(field, text, ...)                                                                             \
    ROW(field, KIND_CHOICE, unsigned), .initial = (text), .choices = (const char *const[]) {                 \
        __VA_ARGS__, NULL                                                                                    \
    }
// For a list of options/techniques.h.
#define TECHNIQUE_NAME(value, name, technique, traits) [value] = (name),
#define TECHNIQUES(field, text, LIST)                                                                        \
    ROW(field, KIND_CHOICE, unsigned), .initial = (text), .choices = (const char *const[]) {                 \
        LIST(TECHNIQUE_NAME) NULL                                                                            \
    }
