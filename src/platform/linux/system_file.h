// The small text files in which the kernel describes the machine.
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { SYSTEM_LINE_BYTES = 1024 };

// The rest of the first line that holds `key`, less the separator. False, and empty, if there is none.
bool system_file_field(const char *path, const char *key, char *value, size_t size);
// The file's number at `position`, counted from 0; NAN if there is a word, such as "max", or nothing.
double system_file_number(const char *folder, const char *name, int position);

// NULL if this system has no such file, or hides it.
FILE *system_file_open(const char *path);
