// One row of an option table.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    KIND_COUNT,  // uint32_t
    KIND_REAL,   // double
    KIND_SWITCH, // bool
    KIND_CHOICE, // An enum that indexes `choices`.
    KIND_RANGE,  // Range
    KIND_SIZE,   // Size
    KIND_TEXT,   // const char *, borrowed; NULL until given.
    KIND_TEXTS,  // A growable array of those, for a flag that repeats.
} OptionKind;

typedef enum {
    ROLE_WORKLOAD,  // What is in the frame.
    ROLE_TECHNIQUE, // How it is drawn; never changes the picture.
    ROLE_QUALITY,   // How it is drawn; may change the picture slightly.
    ROLE_SETTING,   // How it is measured and shown: a field of Settings, not of Options.
} OptionRole;

// What a text is, where that bears on completing it and on publishing it.
typedef enum { HOLDS_WORDS, HOLDS_PATH, HOLDS_VARIABLE } OptionHolds;

// Of a real number. A share is a fraction of 1.
typedef enum { UNIT_NONE, UNIT_SHARE, UNIT_PERCENT, UNIT_MS, UNIT_SECONDS, UNIT_FPS } OptionUnit;

// What decides an `auto` or `all`. All but the first depend on the machine.
typedef enum { AUTO_FROM_CASE, AUTO_FROM_CORES, AUTO_FROM_THREADS, AUTO_FROM_DEVICE } AutoSource;

typedef struct {
    const char *name; // As a scene key; the flag has '-' for '_'.
    OptionKind kind;
    OptionRole role;
    size_t offset;
    const char *initial; // The default, as a user would write it; NULL for a zero that means "not given".
    const char *help;
    double min, max;
    const char *const *choices; // Ends with NULL.
    const char *zero_word;      // "auto" or "all", where a number may be left open.
    unsigned multiple_of;
    bool power_of_two;
    bool per_group;
    bool suits_calls; // It bears on a single call, and not only on a frame.
    AutoSource auto_from;
    bool listed;            // A list of draws says what this would, so the two cannot be given together.
    const char *value_name; // For help, where the kind does not say enough: "FILE", "SECONDS".
    OptionHolds holds;
    OptionUnit unit;
    const char *commands; // Settings only: the commands that take it, between spaces.
} Option;

// Whether its value may differ between two runs though nobody asked for that.
static inline bool option_is_implied(const Option *option) {
    return option->auto_from == AUTO_FROM_THREADS || option->auto_from == AUTO_FROM_DEVICE;
}
