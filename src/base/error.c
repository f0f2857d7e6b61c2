#include "base/error.h"

#include "base/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void (*fatal_handler)(const char *message);

#define FORMAT_INTO(error, format)                                                                           \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        vsnprintf((error)->text, sizeof(error)->text, format, arguments);                                    \
        va_end(arguments);                                                                                   \
    } while (0)

void error_format(Error *error, const char *format, ...) {
    Error fresh; // An argument may point into the old text.
    FORMAT_INTO(&fresh, format);
    *error = fresh;
}

void error_format_prefix(Error *error, const char *format, ...) {
    Error context;
    FORMAT_INTO(&context, format);
    error_format(error, "%s: %s", context.text, error->text);
}

void error_print(const char *format, ...) {
    Error message;
    FORMAT_INTO(&message, format);
    utf8_make_printable(message.text, true);
    // In one write, so that it does not mingle with a worker's.
    char line[sizeof "dcbench: \n" + sizeof message];
    snprintf(line, sizeof line, "dcbench: %s\n", message.text);
    fputs(line, stderr);
}

void fatal(const char *format, ...) {
    Error message;
    FORMAT_INTO(&message, format);
    if (fatal_handler)
        fatal_handler(message.text);
    else
        error_print("%s", message.text);
    system_exit_at_once(EXIT_CASE_FAILED);
}

void fatal_set_handler(void (*handler)(const char *message)) {
    fatal_handler = handler;
}

void fatal_if_out_of_memory(int number) {
    if (number == ENOMEM)
        fatal("out of memory");
}

const char *error_system_text(int number) {
    fatal_if_out_of_memory(number);
    return strerror(number);
}
