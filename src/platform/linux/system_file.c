#include "platform/linux/system_file.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

FILE *system_file_open(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        fatal_if_out_of_memory(errno);
    return file;
}

bool system_file_field(const char *path, const char *key, char *value, size_t size) {
    *value = 0;
    FILE *file = system_file_open(path);
    if (!file)
        return false;
    char line[SYSTEM_LINE_BYTES];
    char *found = NULL;
    while (!found && fgets(line, sizeof line, file))
        found = strstr(line, key);
    fclose(file);
    if (!found)
        return false;
    found += strlen(key);
    found[strcspn(found, "\n")] = 0;
    utf8_store(value, size, found + strspn(found, " \t:"));
    return true;
}

double system_file_number(const char *folder, const char *name, int position) {
    char *path = text_format("%s/%s", folder, name);
    char line[SYSTEM_LINE_BYTES];
    system_file_field(path, "", line, sizeof line);
    free(path);
    double number = NAN;
    for (char *next = line, *end; position-- >= 0; next = end) {
        number = strtod(next, &end);
        if (end == next)
            return NAN;
    }
    return number;
}
