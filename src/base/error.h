// Errors travel up as `false` plus an Error, gain context on the way, and print once.
#pragma once

#include "platform/system.h"

#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(PRINTF_ARCHETYPE, format_at, first_at)))

typedef enum {
    EXIT_DONE = 0,
    EXIT_REGRESSION = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_CASE_FAILED = 3,
    EXIT_NOTHING_RAN = 77,
} ExitCode;

enum { ERROR_TEXT_SIZE = 1024 };

typedef struct {
    char text[ERROR_TEXT_SIZE];
} Error;

void error_format(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_format_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool error_result(void) {
    return false;
}

// Both give false, for `return error_set(...)`. They are macros so that the analyser sees that.
#define error_set(...) (error_format(__VA_ARGS__), error_result())
// Puts "context: " before the text.
#define error_prefix(...) (error_format_prefix(__VA_ARGS__), error_result())

// Prints "dcbench: text" on standard error, made safe for a terminal.
void error_print(const char *format, ...) PRINTF_LIKE(1, 2);

// Ends the process with EXIT_CASE_FAILED over something that no caller can mend, such as a lost device.
// The message goes to the handler, or to standard error if there is none.
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1, 2);
void fatal_set_handler(void (*handler)(const char *message));

// These take a value of errno. A lack of memory is no fault of the file that was being read.
void fatal_if_out_of_memory(int number);
const char *error_system_text(int number);
