#include "platform/identity.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some C libraries declare it.

char *const *identity_environment(void) {
    return environ;
}

static void remove_word(char *text, const char *word) {
    size_t length = word ? strlen(word) : 0;
    for (char *found = text; length && (found = strstr(found, word)); found++) {
        bool starts = found == text || !isalnum((unsigned char)found[-1]);
        if (starts && !isalnum((unsigned char)found[length])) {
            *found = '*';
            memmove(found + 1, found + length, strlen(found + length) + 1);
        }
    }
}

void identity_remove(char *text) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    remove_word(text, host);
    host[strcspn(host, ".")] = 0;
    remove_word(text, host);
    remove_word(text, getenv("USER"));
    remove_word(text, getenv("LOGNAME"));
    const char *home = getenv("HOME"), *slash = home ? strrchr(home, '/') : NULL;
    remove_word(text, slash ? slash + 1 : NULL);
}
